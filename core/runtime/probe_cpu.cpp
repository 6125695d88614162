// Finds out whether the processor has a variant's instructions.
#include <string>

#include <lockstep/cpu/processor.hpp>
#include <lockstep/runtime/error.hpp>

#include "backends.hpp"

namespace lockstep::detail {

availability probe_cpu(variant isa) {
  __builtin_cpu_init();  // A global constructor may be the first to ask.
  if (isa == variant::avx512 && !__builtin_cpu_supports("x86-64-v4")) {
    return {errc::unavailable, "the processor lacks AVX-512 (x86-64-v4)"};
  }
  if (isa == variant::avx2 && !__builtin_cpu_supports("x86-64-v3")) {
    return {errc::unavailable, "the processor lacks AVX2 (x86-64-v3)"};
  }
  const unsigned threads = cpu::usable_cores();
  return {{}, cpu::processor_name() + ", " + std::to_string(threads) + (threads == 1 ? " thread" : " threads")};
}

}  // namespace lockstep::detail
