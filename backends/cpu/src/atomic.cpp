// The rare paths of the atomic functions.
#include <link.h>

#include <cmath>
#include <cstdint>

#include <lockstep/cpu/atomic.hpp>

namespace lockstep::detail::cpu {
namespace {

/// Shared memory is the calling thread's thread-local storage.
bool is_shared(const void* address) {
  const auto holds = [](dl_phdr_info* module, std::size_t /*size*/, void* sought) -> int {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(sought) - reinterpret_cast<std::uintptr_t>(module->dlpi_tls_data);
    for (int i = 0; i < module->dlpi_phnum; ++i) {
      if (module->dlpi_phdr[i].p_type == PT_TLS && offset < module->dlpi_phdr[i].p_memsz) return 1;
    }
    return 0;
  };
  return dl_iterate_phdr(holds, const_cast<void*>(address)) != 0;
}

float flushed(float x) { return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0F, x) : x; }

}  // namespace

float rare_atomic_sum(const float* address, float old, float value) {
  const float kept = gpu_result(old + value);
  const float lost = gpu_result(flushed(flushed(old) + flushed(value)));
  return same_bits(kept, lost) || is_shared(address) ? kept : lost;
}

__attribute__((target("cx16"))) __uint128_t compare_and_swap(void* address, __uint128_t expected, __uint128_t value) {
  return __sync_val_compare_and_swap(static_cast<__uint128_t*>(address), expected, value);
}

}  // namespace lockstep::detail::cpu
