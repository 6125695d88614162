#include "program.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "api/card.hpp"
#include "finisher.hpp"
#include "memory/allocations.hpp"
#include "memory/segments.hpp"
#include "profile.hpp"
#include "scheduler/block_scheduler.hpp"
#include "scheduler/watcher.hpp"

namespace lockstep::detail::cpu {
namespace {

using storage = manifest::storage;

// These stand for no block's shape, but for the code that serves many, and for that of one thread.
constexpr std::array<unsigned, 3> any_shape{0, 0, 1};
constexpr std::array<unsigned, 3> on_fibers{0, 0, 0};

}  // namespace

launch_limits kernel_record::limits() const {
  const int opted_in = by_device.at(current_device()).dynamic_shared_bytes.load(std::memory_order_relaxed);
  const size_t unused = default_shared_bytes - std::min(default_shared_bytes, facts.static_shared_bytes);
  return {static_cast<unsigned>(facts.max_threads), opted_in >= 0 ? static_cast<size_t>(opted_in) : unused};
}

program::program(manifest contents)
    : manifest_(std::move(contents)), twins_(manifest_.symbols.size()), code_(manifest_.kernels.size()) {
  for (const manifest::kernel& each : manifest_.kernels) kernels_.emplace_back(*this, each);
}

program::program(std::string image, std::string isa)
    : program(manifest::from_bytes(unit_image::from_bytes(image).manifest)) {
  image_ = std::move(image);
  if (watcher != nullptr) watcher->add_code(unit_image::from_bytes(image_));
  isa_ = std::move(isa);
}

program::program(const finished_program& finished)
    : program(manifest::from_bytes({finished.manifest, finished.manifest_bytes})) {
  finished_ = &finished;
}

program::~program() {
  for (const device_copy& copy : copies_) {
    for (void* address : copy.addresses) release(address, {allocation_kind::variable});
  }
}

bool program::is_checked() const { return finished_ != nullptr ? finished_->is_checked : watcher != nullptr; }

void program::require_card(const std::string& wanted) {
  const int own = the_card().architecture;
  if (manifest_.oldest_card <= static_cast<std::size_t>(own)) return;
  if (!has_named_card_.exchange(true)) {
    std::fprintf(stderr,
                 "lockstep: %s was built for sm_%zu, but LOCKSTEP_DEVICE is sm_%d: build it with that setting, and an "
                 "-arch or -gencode that fits\n",
                 wanted.c_str(), manifest_.oldest_card, own);
  }
  throw no_image_for_card();
}

const void* program::finish_part(std::vector<std::string> request) {
  request.insert(request.end(), {"--isa", isa_.empty() ? chosen_isa() : isa_});
  if (is_checked()) request.emplace_back("--check");
  if (is_checked() && watcher->counts_lines()) request.emplace_back("--coverage");
  return finish(unit_image::from_bytes(image_), request);
}

void* program::place_variable(const manifest::symbol& variable, void* twin) {
  if (watcher != nullptr) return watcher->add_variable(twin, variable);
  if (twin != nullptr) return twin;
  std::size_t room = variable.bytes + variable.alignment;
  void* address = storage_.emplace_back(std::calloc(room, 1), std::free).get();
  if (address == nullptr) throw std::runtime_error("there is no memory for the variable " + variable.title);
  return std::align(variable.alignment, variable.bytes, address, room);
}

void* const* program::symbols() {
  auto& [addresses, is_ready] = copies_.at(current_device());
  if (is_ready.load(std::memory_order_acquire)) return addresses.data();
  const std::lock_guard lock(mutex_);
  if (is_ready) return addresses.data();
  const auto* const other = std::ranges::find_if(copies_, [](const device_copy& copy) { return copy.is_ready.load(); });
  void* const* functions = finished_ != nullptr ? finished_->functions : nullptr;
  addresses.resize(manifest_.symbols.size());
  for (std::size_t number = 0; number < addresses.size(); ++number) {
    const manifest::symbol& each = manifest_.symbols[number];
    if (other != copies_.end() && (each.kind == storage::function || each.kind == storage::managed)) {
      addresses[number] = other->addresses[number];
    } else if (each.kind == storage::function) {
      if (functions == nullptr) functions = static_cast<void* const*>(finish_part({"functions"}));
      addresses[number] = functions[number];
    } else {
      addresses[number] = place_variable(each, twins_[number]);
    }
  }
  initialise(false);
  is_ready.store(true, std::memory_order_release);
  return addresses.data();
}

// A managed variable has had its first value since the program started, but for pointers. While another device may be
// using it, it stays as it is.
void program::initialise(bool after_reset) {
  const device_copy& own = copies_.at(current_device());
  const bool alone =
      std::ranges::none_of(copies_, [&](const device_copy& copy) { return &copy != &own && copy.is_ready; });
  for (std::size_t number = 0; number < own.addresses.size(); ++number) {
    const manifest::symbol& each = manifest_.symbols[number];
    if (each.kind == storage::function || each.bytes == 0) continue;
    auto* const start = static_cast<char*>(own.addresses[number]);
    adopt(start, each.bytes, allocation_kind::variable, each.kind == storage::managed ? managed_variable : 0);
    if (segment_of(start) == segment::read_only || (each.kind == storage::managed && !alone)) continue;
    if (after_reset) std::memset(start, 0, each.bytes);
    if (after_reset || segment_of(start) == segment::none) std::ranges::copy(each.first_value, start);
    for (const auto& [offset, target] : each.relocations) {
      if (std::memcmp(start + offset, &each.first_value[offset], sizeof(void*)) != 0) continue;  // The host has set it.
      std::ptrdiff_t distance = 0;
      std::memcpy(&distance, start + offset, sizeof distance);
      const char* const pointer = static_cast<char*>(own.addresses.at(target)) + distance;
      std::memcpy(start + offset, static_cast<const void*>(&pointer), sizeof pointer);
    }
  }
}

void program::reset() {
  const std::lock_guard lock(mutex_);
  if (copies_.at(current_device()).is_ready) initialise(true);
}

bool program::has_constant_at(const void* address) const {
  for (std::size_t number = 0; number < manifest_.symbols.size(); ++number) {
    const manifest::symbol& each = manifest_.symbols[number];
    if (each.kind != storage::constant) continue;
    for (const auto& [addresses, is_ready] : copies_) {
      if (is_ready && holds({static_cast<std::byte*>(addresses[number]), each.bytes}, address)) return true;
    }
  }
  return false;
}

std::size_t program::number_of(const kernel_record& kernel) const {
  return static_cast<std::size_t>(&kernel.facts - manifest_.kernels.data());
}

kernel_code program::code_of(const kernel_record& kernel, shape block, bool may_overlap) {
  const std::size_t number = number_of(kernel);
  if (finished_ != nullptr) {
    kernel_code code = finished_->kernels[number];
    if (block == on_fibers && std::exchange(code.run_blocks, nullptr) != nullptr)
      code.path = "stays on fibers: its blocks have one thread, or a setting asks for that";
    return code;
  }

  const std::lock_guard lock(mutex_);
  auto& known = code_[number];
  if (const auto plain = known.find({on_fibers, true}); plain != known.end() && plain->second.never_splits)
    return plain->second;
  // A program that takes its blocks' shapes from its data would else compile without end.
  constexpr std::size_t most_shapes = 8;
  if (block != on_fibers && known.size() >= most_shapes && !known.contains({block, may_overlap})) block = any_shape;
  may_overlap = may_overlap || block[0] == 0;
  if (const auto found = known.find({block, may_overlap}); found != known.end()) return found->second;

  std::vector<std::string> request{"kernel", "--name", kernel.facts.name};
  if (block == on_fibers) request.emplace_back("--fibers");
  if (!may_overlap) request.emplace_back("--distinct");
  if (block[0] != 0)
    request.push_back("--block=" + std::to_string(block[0]) + ',' + std::to_string(block[1]) + ',' +
                      std::to_string(block[2]));
  const profiled_time finishing(kernel.facts.title.c_str());
  const kernel_code made = *static_cast<const kernel_code*>(finish_part(request));
  if (made.run_thread != nullptr) known[{on_fibers, true}] = made;
  return known[{block, may_overlap}] = made;
}

// Checked code takes about twice as long to finish for gangs, which a test's few small launches would not repay.
bool program::is_worth_splitting(const kernel_record& kernel, const grid_config& config) const {
  static const std::string setting = support::environment_variable("LOCKSTEP_SPLIT");
  constexpr std::uint64_t many_threads = 1 << 18;
  if (setting == "off" || setting == "always") return setting == "always";
  if (volume(config.block) == 1) return false;
  return !is_checked() || finished_ != nullptr || volume(config.grid) >= many_threads / volume(config.block) ||
         kernel.splitting_repaid >= 1;
}

kernel_code program::code_for(const kernel_record& kernel, const grid_config& config, bool may_overlap) {
  const shape block{config.block.x, config.block.y, config.block.z};
  return code_of(kernel, is_worth_splitting(kernel, config) ? block : on_fibers, may_overlap);
}

kernel_code program::code_on_fibers(const kernel_record& kernel) {
  kernel_code code = code_of(kernel, on_fibers);
  code.run_blocks = nullptr;
  return code;
}

std::size_t program::local_bytes_of(kernel_record& kernel) {
  if (finished_ != nullptr) return finished_->kernels[number_of(kernel)].local_bytes;
  const std::lock_guard lock(mutex_);
  if (const auto& known = code_[number_of(kernel)]; !known.empty()) return known.begin()->second.local_bytes;
  if (!kernel.local_bytes) {
    const profiled_time finishing(kernel.facts.title.c_str());
    kernel.local_bytes = *static_cast<const std::size_t*>(finish_part({"measure", "--name", kernel.facts.name}));
  }
  return *kernel.local_bytes;
}

}  // namespace lockstep::detail::cpu
