#include "sanitizer.hpp"

extern "C" {
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom, std::size_t* old_size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* start, std::size_t size);
[[gnu::weak]] void __asan_handle_no_return();
[[gnu::weak]] void* __asan_get_current_fake_stack();
[[gnu::weak]] void* __asan_addr_is_in_fake_stack(void* fake_stack, void* address, void** begin, void** end);
}

// These functions are not instrumented: their own locals would be on the fake stacks that they exchange.
namespace lockstep::detail::cpu::sanitizer {
namespace {

__thread const void* host_bottom;
__thread std::size_t host_bytes;
__thread bool after_host;  ///< Whether the last switch left the host's stack.

/// By rank. A suspended fiber's locals are there under detect_stack_use_after_return.
__thread void** fake_stacks;

[[gnu::no_sanitize_address]] void*& fake_stack_of(const fiber* f) { return fake_stacks[f - block.fibers]; }

[[gnu::no_sanitize_address]] void resume(const fiber* f) {
  __sanitizer_finish_switch_fiber(fake_stack_of(f), nullptr, nullptr);
  fake_stack_of(f) = nullptr;
}

void** own_fake_stacks() {
  thread_local std::vector<void*> stacks(max_block_threads);
  return stacks.data();
}

}  // namespace

[[gnu::no_sanitize_address]] void fiber_started() {
  __sanitizer_finish_switch_fiber(nullptr, after_host ? &host_bottom : nullptr, after_host ? &host_bytes : nullptr);
}

[[gnu::no_sanitize_address]] void switch_fibers(const fiber_pool& pool, fiber* self, fiber* next, bool self_returned) {
  if (fake_stacks == nullptr) fake_stacks = own_fake_stacks();
  const void* const bottom = next == pool.host ? host_bottom : pool.stack_of(next).data();
  const std::size_t bytes = next == pool.host ? host_bytes : pool.stack_of(next).size();
  after_host = self == pool.host;
  const bool for_good = self_returned && self != pool.host;
  if (for_good) __asan_handle_no_return();
  __sanitizer_start_switch_fiber(for_good ? nullptr : &fake_stack_of(self), bottom, bytes);
  block.running = next;
  threadIdx = next->thread;
  switch_context(&self->saved, &next->saved);
  resume(self);
}

[[gnu::no_sanitize_address]] void abandon_frames() {
  if (active()) __asan_handle_no_return();
}

[[gnu::no_sanitize_address]] void abandon_fibers(const fiber_pool& pool) {
  if (!active() || host_bytes == 0) return;  // No fiber has ever run.
  const auto unpoison_above = [](const void* low, const void* bottom, std::size_t bytes) {
    __asan_unpoison_memory_region(low, bytes - (static_cast<const char*>(low) - static_cast<const char*>(bottom)));
  };
  if (block.running != pool.host) unpoison_above(pool.host->saved.stack, host_bottom, host_bytes);

  __sanitizer_start_switch_fiber(&fake_stack_of(block.running), host_bottom, host_bytes);
  for (const fiber* f = pool.host + 1; f != block.fibers + blockDim.x * blockDim.y * blockDim.z; ++f) {
    const std::span<std::byte> stack = pool.stack_of(f);
    unpoison_above(f == block.running ? stack.data() : f->saved.stack, stack.data(), stack.size());
    // The only way to free a fake stack is to leave its fiber for good.
    resume(f);
    __sanitizer_start_switch_fiber(nullptr, host_bottom, host_bytes);
  }
  resume(pool.host);
}

bool is_moved_local(const void* address) {
  return active() && __asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), const_cast<void*>(address), nullptr,
                                                  nullptr) != nullptr;
}

}  // namespace lockstep::detail::cpu::sanitizer
