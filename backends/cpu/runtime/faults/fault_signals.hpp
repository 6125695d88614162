// Catches the signals that a faulty kernel raises. All others go to the handler that was there before.
#pragma once

#include <cstdint>

namespace lockstep::detail::cpu {

struct fault_signal {
  int number;
  std::uintptr_t address;
  bool has_address;  ///< The processor gives none for a misaligned vector or a pointer that is not canonical.
  std::uintptr_t stack_pointer;
};

/// Gives the calling thread a stack for handlers, unless it has one. Its own is of no use once it has overflowed.
void provide_signal_stack();

/// Spans a launch, and sees that the handlers are in place. Test frameworks replace them for each test.
class fault_watch {
 public:
  fault_watch() {
    // Asking costs more than a small launch, and nobody changes handlers in the microsecond between two launches.
    constexpr std::uint64_t brief_cycles = 4096;
    if (__builtin_ia32_rdtsc() - last_launch_end > brief_cycles) install();
  }
  fault_watch(const fault_watch&) = delete;
  fault_watch& operator=(const fault_watch&) = delete;
  ~fault_watch() { last_launch_end = __builtin_ia32_rdtsc(); }

 private:
  static void install();

  static inline thread_local std::uint64_t last_launch_end = 0;
};

}  // namespace lockstep::detail::cpu
