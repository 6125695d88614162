#include "program.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "finisher.hpp"
#include "memory/allocations.hpp"
#include "memory/segments.hpp"
#include "scheduler/watcher.hpp"

namespace lockstep::detail::cpu {
namespace {

using storage = manifest::storage;

// These stand for no block's shape, but for the code that serves many, and for that of one thread.
constexpr std::array<unsigned, 3> any_shape{0, 0, 1};
constexpr std::array<unsigned, 3> on_fibers{0, 0, 0};

bool splitting_is_off() {
  static const bool off = support::environment_variable("LOCKSTEP_SPLIT") == "off";
  return off;
}

}  // namespace

launch_limits kernel_record::limits() const {
  const int opted_in = dynamic_shared_bytes.load(std::memory_order_relaxed);
  const size_t unused = default_shared_bytes - std::min(default_shared_bytes, facts.static_shared_bytes);
  return {static_cast<unsigned>(facts.max_threads), opted_in >= 0 ? static_cast<size_t>(opted_in) : unused};
}

program::program(manifest contents)
    : manifest_(std::move(contents)), addresses_(manifest_.symbols.size()), code_(manifest_.kernels.size()) {
  for (const manifest::kernel& each : manifest_.kernels) kernels_.emplace_back(*this, each);
}

program::program(std::string image, std::string isa)
    : program(manifest::from_bytes(unit_image::from_bytes(image).manifest)) {
  image_ = std::move(image);
  isa_ = std::move(isa);
}

program::program(const finished_program& finished)
    : program(manifest::from_bytes({finished.manifest, finished.manifest_bytes})) {
  finished_ = &finished;
}

program::~program() {
  for (void* address : addresses_) release(address, {allocation_kind::variable});
}

bool program::is_checked() const { return finished_ != nullptr ? finished_->is_checked : watcher != nullptr; }

const void* program::finish_part(std::vector<std::string> request) {
  request.insert(request.end(), {"--isa", isa_.empty() ? chosen_isa() : isa_});
  if (is_checked()) request.emplace_back("--check");
  return finish(unit_image::from_bytes(image_), request);
}

void* const* program::symbols() {
  if (has_symbols_.load(std::memory_order_acquire)) return addresses_.data();
  const std::lock_guard lock(mutex_);
  if (has_symbols_) return addresses_.data();
  void* const* functions = finished_ != nullptr ? finished_->functions : nullptr;
  for (std::size_t number = 0; number < addresses_.size(); ++number) {
    const manifest::symbol& each = manifest_.symbols[number];
    void*& address = addresses_[number];
    if (each.kind == storage::function) {
      if (functions == nullptr) functions = static_cast<void* const*>(finish_part({"functions"}));
      address = functions[number];
    } else if (watcher != nullptr) {
      address = watcher->add_variable(each.kind == storage::managed ? address : nullptr, each);
    } else if (address == nullptr) {
      std::size_t room = each.bytes + each.alignment;
      address = storage_.emplace_back(std::calloc(room, 1), std::free).get();
      if (address == nullptr) throw std::runtime_error("there is no memory for the variable " + each.title);
      std::align(each.alignment, each.bytes, address, room);
    }
  }
  initialise(false);
  has_symbols_.store(true, std::memory_order_release);
  return addresses_.data();
}

// A managed variable has had its first value since the program started, but for pointers.
void program::initialise(bool managed_too) {
  for (std::size_t number = 0; number < addresses_.size(); ++number) {
    const manifest::symbol& each = manifest_.symbols[number];
    if (each.kind == storage::function || each.bytes == 0) continue;
    auto* const start = static_cast<char*>(addresses_[number]);
    adopt(start, each.bytes, allocation_kind::variable, each.kind == storage::managed ? managed_variable : 0);
    if (segment_of(start) == segment::read_only) continue;
    if (managed_too) std::memset(start, 0, each.bytes);
    if (managed_too || segment_of(start) == segment::none) std::ranges::copy(each.first_value, start);
    for (const auto& [offset, target] : each.relocations) {
      if (std::memcmp(start + offset, &each.first_value[offset], sizeof(void*)) != 0) continue;  // The host has set it.
      std::ptrdiff_t distance = 0;
      std::memcpy(&distance, start + offset, sizeof distance);
      const char* const pointer = static_cast<char*>(addresses_.at(target)) + distance;
      std::memcpy(start + offset, static_cast<const void*>(&pointer), sizeof pointer);
    }
  }
}

void program::reset() {
  const std::lock_guard lock(mutex_);
  if (has_symbols_) initialise(true);
}

bool program::has_constant_at(const void* address) const {
  for (std::size_t number = 0; number < addresses_.size(); ++number) {
    const manifest::symbol& each = manifest_.symbols[number];
    if (each.kind == storage::constant && holds({static_cast<std::byte*>(addresses_[number]), each.bytes}, address))
      return true;
  }
  return false;
}

kernel_code program::code_of(const kernel_record& kernel, shape block) {
  const auto number = static_cast<std::size_t>(&kernel.facts - manifest_.kernels.data());
  if (finished_ != nullptr)
    return {block == on_fibers ? nullptr : finished_->kernels[number].run_blocks,
            finished_->kernels[number].run_thread};

  const std::lock_guard lock(mutex_);
  std::map<shape, kernel_code>& known = code_[number];
  if (const auto plain = known.find(on_fibers); plain != known.end() && plain->second.never_splits)
    return plain->second;
  // A program that takes its blocks' shapes from its data would else compile without end.
  constexpr std::size_t most_shapes = 8;
  if (block != on_fibers && known.size() >= most_shapes && !known.contains(block)) block = any_shape;
  if (const auto found = known.find(block); found != known.end()) return found->second;

  std::vector<std::string> request{"kernel", "--name", kernel.facts.name};
  if (block == on_fibers) request.emplace_back("--fibers");
  if (block[0] != 0)
    request.push_back("--block=" + std::to_string(block[0]) + ',' + std::to_string(block[1]) + ',' +
                      std::to_string(block[2]));
  const kernel_code made = *static_cast<const kernel_code*>(finish_part(request));
  if (made.run_thread != nullptr) known[on_fibers] = made;
  return known[block] = made;
}

kernel_code program::code_for(const kernel_record& kernel, dim3 block) {
  const bool alone = block.x * block.y * block.z == 1;
  return code_of(kernel, alone || is_checked() || splitting_is_off() ? on_fibers : shape{block.x, block.y, block.z});
}

kernel_code program::code_on_fibers(const kernel_record& kernel) {
  return {nullptr, code_of(kernel, on_fibers).run_thread};
}

}  // namespace lockstep::detail::cpu
