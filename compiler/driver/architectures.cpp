#include "architectures.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <stdexcept>

namespace lockstep::compiler {
namespace {

/// A part of the fat binary that nvcc would make.
struct gpu_image {
  int architecture;
  int cubin;  ///< 0 for PTX.

  [[nodiscard]] int oldest_card() const { return std::max(architecture, cubin); }
};

using gpu_images = std::vector<gpu_image>;

/// Of a name such as `sm_90a` or `compute_80`.
int architecture_in(llvm::StringRef name) {
  llvm::StringRef rest = name;
  int number = 0;
  if (!(rest.consume_front("sm_") || rest.consume_front("compute_") || rest.consume_front("lto_")) ||
      rest.consumeInteger(10, number) || number < 10 || number > 999 || !(rest.empty() || rest == "a" || rest == "f")) {
    throw std::runtime_error("'" + name.str() + "' names no GPU architecture");
  }
  return number;
}

/// A list may be in brackets or quotes.
llvm::SmallVector<llvm::StringRef> items_of(llvm::StringRef list) {
  llvm::SmallVector<llvm::StringRef> items;
  llvm::SplitString(list, items, ",[]\"'\\ ");
  return items;
}

void add_code(gpu_images& images, llvm::StringRef arch, llvm::ArrayRef<llvm::StringRef> codes) {
  const int architecture = architecture_in(arch);
  for (const llvm::StringRef code : codes) {
    if (architecture_in(code) < architecture)
      throw std::runtime_error("code for '" + code.str() + "' cannot be made of '" + arch.str() + "'");
    images.push_back({architecture, code.starts_with("sm_") ? architecture_in(code) : 0});
  }
}

void add_gencode(gpu_images& images, const std::string& value) {
  llvm::StringRef arch;
  llvm::SmallVector<llvm::StringRef> codes;
  for (llvm::StringRef item : items_of(value)) {
    if (item.consume_front("arch=")) {
      arch = item;
    } else if (!item.consume_front("code=") || !item.empty()) {
      codes.push_back(item);
    }
  }
  if (arch.empty() || codes.empty())
    throw std::runtime_error("-gencode takes 'arch=...,code=...', not '" + value + "'");
  add_code(images, arch, codes);
}

gpu_images named_images(const architecture_options& given, const support::card& card) {
  gpu_images images;
  if (given.arch == "native") {
    images.push_back({card.architecture, card.architecture});
  } else if (given.arch == "all" || given.arch == "all-major") {
    for (const int each : known_architectures) {
      if (given.arch == "all" || each % 10 == 0 || images.empty()) images.push_back({each, each});
    }
  } else if (!given.arch.empty() && !given.code.empty()) {
    add_code(images, given.arch, items_of(given.code));
  } else if (!given.arch.empty()) {
    add_code(images, given.arch, {given.arch});
    images.push_back({images[0].architecture, 0});
  }
  for (const std::string& each : given.gencodes) add_gencode(images, each);
  if (images.empty()) images = {{known_architectures[0], known_architectures[0]}, {known_architectures[0], 0}};
  return images;
}

}  // namespace

gpu_target choose_target(const architecture_options& given, const support::card& card) {
  gpu_images images = named_images(given, card);
  // No card can be chosen for such a build.
  if (std::ranges::all_of(images,
                          [](gpu_image each) { return each.oldest_card() > support::newest_card.architecture; }))
    images.push_back({card.architecture, card.architecture});

  // The driver takes the newest cubin that fits, and else the newest PTX. Where it would give up, an older generation's
  // cubin serves; and failing that the oldest code, which refuses to run.
  const auto merit = [&](gpu_image each) {
    if (each.oldest_card() > card.architecture) return std::tuple(0, -each.oldest_card(), each.cubin);
    return std::tuple(support::runs_cubin(card, each.cubin) ? 3
                      : each.cubin == 0                     ? 2
                                                            : 1,
                      each.oldest_card(), each.architecture);
  };
  const gpu_image best = std::ranges::max(images, {}, merit);
  gpu_target target{best.architecture, best.cubin, best.oldest_card(), {}};
  for (const gpu_image each : images) {
    target.listed.insert(each.architecture);
    if (each.architecture == best.architecture) target.oldest_card = std::min(target.oldest_card, each.oldest_card());
  }
  return target;
}

}  // namespace lockstep::compiler
