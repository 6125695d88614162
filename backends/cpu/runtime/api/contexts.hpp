// Contexts: which of a device's memory, streams, events and modules go together, and each thread's stack of them.
#pragma once

#include <atomic>
#include <memory>

#include <lockstep/cpu/runtime_types.h>

/// Never freed, so that a thread can still find out that its own has ended.
struct CUctx_st {
  const int device;
  const bool is_primary;
  std::atomic<unsigned> flags = 0;
  std::atomic<bool> is_active = false;
  std::atomic<bool> serves_runtime = false;  ///< The runtime holds a primary one once, from its first call.
  std::atomic<unsigned long long> id = 0;    ///< Another each time that it becomes active.
  unsigned retains = 0;                      ///< Of the driver's callers.
};

namespace lockstep::detail::cpu {

using context_state = CUctx_st;

context_state& primary_context(int device);
context_state& create_context(int device, unsigned flags);
bool is_context(const context_state* handle);

/// The top of the calling thread's stack, or null.
context_state* current_context();

/// Whose a new object on the current device is.
context_state& owning_context();

void push_context(context_state& context);
context_state* pop_context();

/// What cudaSetDevice does: the device's primary context takes the place of the current one.
void use_primary_context(int device);

void retain_primary(int device);
/// False if nobody had retained it. The last one to release it resets it.
bool release_primary(int device);

/// Waits for the device, and frees all that the context has.
void end_context(context_state& context);

/// Destroys `object` when the context ends, or when it is given up.
void keep_in(context_state& context, std::shared_ptr<void> object);
void give_up(context_state& context, const void* object);

/// While one exists, the context is the thread's current one.
class context_scope {
 public:
  explicit context_scope(context_state& context) { push_context(context); }
  context_scope(const context_scope&) = delete;
  context_scope& operator=(const context_scope&) = delete;
  ~context_scope() { pop_context(); }
};

}  // namespace lockstep::detail::cpu
