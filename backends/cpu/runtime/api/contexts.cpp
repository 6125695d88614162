#include "contexts.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "device_state.hpp"
#include "lasting.hpp"
#include "memory/ordered_frees.hpp"
#include "of_thread.hpp"
#include "scheduler/block_scheduler.hpp"
#include "streams/stream.hpp"

namespace lockstep::detail::cpu {
namespace {

struct all_contexts {
  all_contexts() {
    for (int device = 0; device < most_devices; ++device) known.insert(primary.at(device) = new CUctx_st{device, true});
  }

  per_device<context_state*> primary{};

  std::mutex mutex;
  std::set<const context_state*> known;
  std::map<const context_state*, std::vector<std::shared_ptr<void>>> kept;
  std::atomic<unsigned long long> last_id = 0;

  std::mutex retaining;  ///< Spans a change of who holds a primary context, with the reset that it may bring.
};

all_contexts& contexts() { return lasting<all_contexts>(); }

struct covered_context {
  context_state* context;
  int device;
};

__thread context_state* top_context;

/// What each push has covered. The first is no context.
std::vector<covered_context>& covered_contexts() { return of_thread<std::vector<covered_context>>(); }

void activate(context_state& context) {
  if (context.is_active) return;
  context.id = ++contexts().last_id;
  context.is_active = true;
}

void hold_for_runtime(context_state& primary) {
  if (primary.serves_runtime) return;
  const std::lock_guard lock(contexts().retaining);
  activate(primary);
  primary.serves_runtime = true;
}

}  // namespace

context_state& primary_context(int device) { return *contexts().primary.at(device); }

context_state& create_context(int device, unsigned flags) {
  auto* const made = new CUctx_st{device, false, flags, false, true};
  activate(*made);
  const std::lock_guard lock(contexts().mutex);
  contexts().known.insert(made);
  return *made;
}

bool is_context(const context_state* handle) {
  const std::lock_guard lock(contexts().mutex);
  return contexts().known.contains(handle);
}

context_state* current_context() { return top_context; }

context_state& owning_context() {
  return top_context != nullptr && top_context->device == current_device() ? *top_context
                                                                           : primary_context(current_device());
}

void push_context(context_state& context) {
  covered_contexts().push_back({top_context, current_device()});
  top_context = &context;
  set_current_device(context.device);
}

context_state* pop_context() {
  std::vector<covered_context>& covered = covered_contexts();
  if (covered.empty()) return std::exchange(top_context, nullptr);
  const covered_context next = covered.back();
  covered.pop_back();
  set_current_device(next.device);
  return std::exchange(top_context, next.context);
}

void use_primary_context(int device) {
  hold_for_runtime(primary_context(device));
  top_context = &primary_context(device);
  set_current_device(device);
}

cudaError_t enter_context() {
  if (top_context != nullptr && top_context->serves_runtime) [[likely]]
    return cudaSuccess;
  driver_has_started = true;
  if (is_in_driver_call() || in_kernel()) return cudaSuccess;
  if (top_context != nullptr && !top_context->is_primary) return cudaErrorContextIsDestroyed;
  use_primary_context(current_device());
  return cudaSuccess;
}

void retain_primary(int device) {
  const std::lock_guard lock(contexts().retaining);
  ++primary_context(device).retains;
  activate(primary_context(device));
}

bool release_primary(int device) {
  context_state& primary = primary_context(device);
  const std::lock_guard lock(contexts().retaining);
  if (primary.retains == 0 && !primary.serves_runtime) return false;
  primary.retains != 0 ? void(--primary.retains) : void(primary.serves_runtime = false);
  if (primary.retains == 0 && !primary.serves_runtime && primary.is_active) end_context(primary);
  return true;
}

void end_context(context_state& context) {
  const context_scope scope(context);
  wait_for_device(context.device);
  wait_for_frees();
  std::unique_lock lock(contexts().mutex);
  auto kept = contexts().kept.extract(&context);
  const bool is_last = std::ranges::none_of(contexts().known, [&](const context_state* other) {
    return other != &context && other->device == context.device && other->is_active;
  });
  lock.unlock();
  kept = {};
  clear_context(is_last);
  context.flags = 0;
  context.serves_runtime = context.is_active = false;
}

void keep_in(context_state& context, std::shared_ptr<void> object) {
  const std::lock_guard lock(contexts().mutex);
  contexts().kept[&context].push_back(std::move(object));
}

void give_up(context_state& context, const void* object) {
  std::shared_ptr<void> gone;  // Its end may wait for kernels.
  const std::lock_guard lock(contexts().mutex);
  std::vector<std::shared_ptr<void>>& kept = contexts().kept[&context];
  const auto found = std::ranges::find_if(kept, [&](const auto& each) { return each.get() == object; });
  if (found == kept.end()) return;
  gone = std::move(*found);
  kept.erase(found);
}

}  // namespace lockstep::detail::cpu
