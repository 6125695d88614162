#pragma once

#include <curand.h>

#include <lockstep/cpu/curand/distributions.hpp>

inline namespace lockstep_cpu {

LOCKSTEP_NO_FUNCTION("cuRAND's Poisson and discrete distributions", curand_poisson)
LOCKSTEP_NO_FUNCTION("cuRAND's Poisson and discrete distributions", curand_poisson4)
LOCKSTEP_NO_FUNCTION("cuRAND's Poisson and discrete distributions", curand_discrete)
LOCKSTEP_NO_FUNCTION("cuRAND's Poisson and discrete distributions", curand_discrete4)

#define LOCKSTEP_NO_STATE(name)                                    \
  LOCKSTEP_NO_TYPE("cuRAND's Sobol and Mersenne generators", name) \
  LOCKSTEP_NO_TYPE("cuRAND's Sobol and Mersenne generators", name##_t)
LOCKSTEP_NO_STATE(curandStateSobol32)
LOCKSTEP_NO_STATE(curandStateSobol64)
LOCKSTEP_NO_STATE(curandStateScrambledSobol32)
LOCKSTEP_NO_STATE(curandStateScrambledSobol64)
LOCKSTEP_NO_STATE(curandStateMtgp32)
#undef LOCKSTEP_NO_STATE

}  // namespace lockstep_cpu
