#include "kernel.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

/// The innermost place that led to `place` and is not in Lockstep's CPU backend or in a library.
const DILocation* users_place(const DILocation* place) {
  const auto is_library = [](StringRef file) {
    return file.contains("lockstep/cpu/") || file.contains("/include/c++/") || file.contains("/cccl/");
  };
  while (place != nullptr && is_library(place->getFilename())) place = place->getInlinedAt();
  return place;
}

}  // namespace

void report(const Function& entry, const std::variant<vector_kernel, refusal>& outcome) {
  const auto* const refused = std::get_if<refusal>(&outcome);
  if (const DILocation* const place = refused != nullptr ? users_place(refused->place) : nullptr) {
    errs() << place->getFilename() << ':' << place->getLine() << ": ";
  } else if (const DISubprogram* const kernel = entry.getSubprogram()) {
    errs() << kernel->getFilename() << ':' << kernel->getLine() << ": ";
  }
  errs() << title_of(entry)
         << (refused != nullptr ? " stays on fibers: " + refused->reason
                                : " is split: " + std::get<vector_kernel>(outcome).summary)
         << '\n';
}

}  // namespace lockstep::compiler
