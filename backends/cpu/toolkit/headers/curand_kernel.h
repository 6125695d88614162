#pragma once

#if defined(__cplusplus) && __cplusplus < 201703L  // For the nested namespaces.
#pragma GCC system_header
#endif

#include <curand.h>

#include <lockstep/cpu/curand/distributions.hpp>
#include <lockstep/cpu/unsupported.hpp>

inline namespace lockstep_cpu {

LOCKSTEP_NO_FUNCTION("cuRAND's Poisson and discrete distributions", curand_poisson, unsigned, 0)
LOCKSTEP_NO_FUNCTION("cuRAND's Poisson and discrete distributions", curand_poisson4, uint4, {})
LOCKSTEP_NO_FUNCTION("cuRAND's Poisson and discrete distributions", curand_discrete, unsigned, 0)
LOCKSTEP_NO_FUNCTION("cuRAND's Poisson and discrete distributions", curand_discrete4, uint4, {})

/// The state of a generator that the CPU lacks.
template <int Which>
struct lockstep_lacking_state {};

using curandStateSobol32 = lockstep_lacking_state<0>;
using curandStateSobol32_t = curandStateSobol32;
using curandStateSobol64 = lockstep_lacking_state<1>;
using curandStateSobol64_t = curandStateSobol64;
using curandStateScrambledSobol32 = lockstep_lacking_state<2>;
using curandStateScrambledSobol32_t = curandStateScrambledSobol32;
using curandStateScrambledSobol64 = lockstep_lacking_state<3>;
using curandStateScrambledSobol64_t = curandStateScrambledSobol64;
using curandStateMtgp32 = lockstep_lacking_state<4>;
using curandStateMtgp32_t = curandStateMtgp32;

#define LOCKSTEP_LACKING(name, Result)                                                                    \
  template <int Which>                                                                                    \
  LOCKSTEP_LACKS("cuRAND's Sobol and Mersenne generators", name)                                          \
  __host__ __device__ Result name(lockstep_lacking_state<Which>* /*state*/) {                             \
    lockstep::detail::cpu::reach_lacking(LOCKSTEP_WORDS("cuRAND's Sobol and Mersenne generators", name)); \
    return 0;                                                                                             \
  }
LOCKSTEP_LACKING(curand, unsigned)
LOCKSTEP_LACKING(curand_uniform, float)
LOCKSTEP_LACKING(curand_uniform_double, double)
LOCKSTEP_LACKING(curand_normal, float)
LOCKSTEP_LACKING(curand_normal_double, double)
#undef LOCKSTEP_LACKING

/// Sobol's, which starts from direction vectors.
template <class Word, class... Rest>
LOCKSTEP_LACKS("cuRAND's Sobol and Mersenne generators", curand_init)
__host__ __device__ void curand_init(const Word* /*directions*/, const Rest&... /*rest*/) {
  lockstep::detail::cpu::reach_lacking(LOCKSTEP_WORDS("cuRAND's Sobol and Mersenne generators", curand_init));
}

}  // namespace lockstep_cpu
