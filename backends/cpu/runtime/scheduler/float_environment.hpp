// Keeps the host's rounding, flushing and trapping from kernels.
#pragma once

#include <fpu_control.h>
#include <pmmintrin.h>

namespace lockstep::detail::cpu {

/// While one exists, the calling thread has the default modes, or those but for flushing. Setting them is slow, so it
/// first looks.
class default_float_modes {
 public:
  explicit default_float_modes(bool flushes = false)
      : wanted_(_MM_MASK_MASK | (flushes ? _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON : 0)) {
    _FPU_GETCW(x87_);
    if (differ()) set(wanted_, _FPU_DEFAULT);
  }
  default_float_modes(const default_float_modes&) = delete;
  default_float_modes& operator=(const default_float_modes&) = delete;
  ~default_float_modes() {
    if (differ()) set(sse_, x87_);
  }

 private:
  [[nodiscard]] bool differ() const { return (sse_ & ~_MM_EXCEPT_MASK) != wanted_ || x87_ != _FPU_DEFAULT; }

  static void set(unsigned sse, fpu_control_t x87) {
    _mm_setcsr(sse);
    __asm__ volatile("fnclex");  // A kernel's exception must not trap once the host has unmasked it again.
    _FPU_SETCW(x87);
  }

  unsigned wanted_;
  unsigned sse_ = _mm_getcsr();
  fpu_control_t x87_ = 0;
};

}  // namespace lockstep::detail::cpu
