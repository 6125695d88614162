#include "fault_signals.hpp"

#include <ucontext.h>

#include <array>
#include <csignal>
#include <memory>
#include <mutex>
#include <utility>

#include "scheduler/block_scheduler.hpp"

namespace lockstep::detail::cpu {
namespace {

using signal_action = struct sigaction;

std::array<signal_action, SIGSEGV + 1> earlier_actions;

void handle(int number, siginfo_t* info, void* context) {
  const bool from_processor = info->si_code > 0;
  if (from_processor && in_kernel()) {
    const greg_t stack_pointer = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RSP];
    fault({number, reinterpret_cast<std::uintptr_t>(info->si_addr), info->si_code != SI_KERNEL,
           static_cast<std::uintptr_t>(stack_pointer)});
  }
  const greg_t code = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
  if (from_processor && watcher != nullptr && watcher->host_faults(info->si_addr, reinterpret_cast<void*>(code)))
    return;
  // The instruction runs again and meets the earlier handler, with that one's own flags and mask. Should that pass
  // the signal back here, the default action is next.
  const signal_action earlier = std::exchange(earlier_actions[number], {});
  sigaction(number, &earlier, nullptr);
  if (!from_processor) raise(number);
}

class signal_stack {
 public:
  signal_stack() = default;
  signal_stack(const signal_stack&) = delete;
  signal_stack& operator=(const signal_stack&) = delete;

  ~signal_stack() {
    const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    if (stack_t current; sigaltstack(nullptr, &current) == 0 && current.ss_sp == memory_.get())
      sigaltstack(&none, nullptr);
  }

  void use() const {
    const stack_t own{.ss_sp = memory_.get(), .ss_flags = 0, .ss_size = bytes};
    if (memory_ != nullptr) sigaltstack(&own, nullptr);
  }

 private:
  static constexpr std::size_t bytes = std::size_t{128} * 1024;  // Other handlers may run here too.
  std::unique_ptr<void, void (*)(void*)> memory_{std::malloc(bytes), std::free};
};

}  // namespace

void provide_signal_stack() {
  if (stack_t current; sigaltstack(nullptr, &current) != 0 || (current.ss_flags & SS_DISABLE) == 0) return;
  // The destructors of globals may launch kernels after the main thread's `stack` has gone.
  thread_local bool exiting = false;
  thread_local const struct owner {
    signal_stack stack;
    ~owner() { exiting = true; }
  } own;
  if (!exiting) own.stack.use();
}

void fault_watch::install() {
  provide_signal_stack();
  if (signal_action current; sigaction(SIGSEGV, nullptr, &current) == 0 && current.sa_sigaction == handle) return;

  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  signal_action own{};
  own.sa_sigaction = handle;
  own.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;  // The handler leaves by a jump, which restores no mask.
  for (const int number : {SIGBUS, SIGFPE, SIGILL, SIGSEGV}) {
    signal_action earlier{};
    if (sigaction(number, &own, &earlier) == 0 && earlier.sa_sigaction != handle) earlier_actions.at(number) = earlier;
  }
}

}  // namespace lockstep::detail::cpu
