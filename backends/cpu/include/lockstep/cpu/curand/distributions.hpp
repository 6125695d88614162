// cuRAND's distributions for kernels. Each takes the same words from its generator as on a GPU. Uniform numbers lie in
// (0, 1] and have the GPU's bits; the others go through the host's logarithm and sine.
#pragma once

#include <math.h>

#include <lockstep/cpu/curand/generators.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

constexpr double word_unit = 1.0 / 4294967296.0;

template <class State>
float uniform_float(State* state) {
  return static_cast<float>(curand(state)) * static_cast<float>(word_unit) + static_cast<float>(word_unit / 2);
}

/// Made of two words, which overlap in 11 bits.
template <class State>
double uniform_double(State* state) {
  const unsigned long long low = curand(state);
  const unsigned long long high = curand(state);
  return (static_cast<double>(low ^ high << 21) + 0.5) / 9007199254740992.0;
}

inline double uniform_double(curandStateMRG32k3a* state) { return mrg_next(state) * 2.3283065498378288e-10; }
inline float uniform_float(curandStateMRG32k3a* state) { return static_cast<float>(uniform_double(state)); }

/// The Box-Muller transform.
template <class State>
float2 normal_floats(State* state) {
  const float radius = sqrtf(-2 * logf(uniform_float(state)));
  const float angle = uniform_float(state) * static_cast<float>(2 * M_PI);
  return float2{radius * sinf(angle), radius * cosf(angle)};
}

template <class State>
double2 normal_doubles(State* state) {
  const double radius = sqrt(-2 * log(uniform_double(state)));
  const double angle = uniform_double(state) * (2 * M_PI);
  return double2{radius * sin(angle), radius * cos(angle)};
}

/// The values of a state's flags.
enum spare_kind { no_spare, spare_normal, spare_log_normal };

/// The spare number if it is of this kind, and otherwise the first of a new pair.
template <class T, class MakePair>
T one_of_pair(int& flag, T& spare, spare_kind kind, MakePair make_pair) {
  flag = flag == kind ? no_spare : kind;
  if (flag == no_spare) return spare;
  const auto pair = make_pair();
  spare = pair.y;
  return pair.x;
}

}  // namespace lockstep::detail::cpu

// Overloads, not templates: programs pass objects that convert to a pointer to a state.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define LOCKSTEP_DISTRIBUTIONS(State)                                                                              \
  inline float curand_uniform(State* state) { return lockstep::detail::cpu::uniform_float(state); }                \
  inline float2 curand_normal2(State* state) { return lockstep::detail::cpu::normal_floats(state); }               \
  inline double2 curand_normal2_double(State* state) { return lockstep::detail::cpu::normal_doubles(state); }      \
  inline float2 curand_log_normal2(State* state, float mean, float deviation) {                                    \
    const float2 normal = curand_normal2(state);                                                                   \
    return float2{expf(mean + deviation * normal.x), expf(mean + deviation * normal.y)};                           \
  }                                                                                                                \
  inline double2 curand_log_normal2_double(State* state, double mean, double deviation) {                          \
    const double2 normal = curand_normal2_double(state);                                                           \
    return double2{exp(mean + deviation * normal.x), exp(mean + deviation * normal.y)};                            \
  }                                                                                                                \
  inline float curand_normal(State* state) { return LOCKSTEP_ONE_OF_PAIR(, spare_normal, curand_normal2(state)); } \
  inline double curand_normal_double(State* state) {                                                               \
    return LOCKSTEP_ONE_OF_PAIR(_double, spare_normal, curand_normal2_double(state));                              \
  }                                                                                                                \
  inline float curand_log_normal(State* state, float mean, float deviation) {                                      \
    return LOCKSTEP_ONE_OF_PAIR(, spare_log_normal, curand_log_normal2(state, mean, deviation));                   \
  }                                                                                                                \
  inline double curand_log_normal_double(State* state, double mean, double deviation) {                            \
    return LOCKSTEP_ONE_OF_PAIR(_double, spare_log_normal, curand_log_normal2_double(state, mean, deviation));     \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define LOCKSTEP_ONE_OF_PAIR(suffix, kind, pair)                                                    \
  lockstep::detail::cpu::one_of_pair(state->boxmuller_flag##suffix, state->boxmuller_extra##suffix, \
                                     lockstep::detail::cpu::kind, [=] { return pair; })

inline namespace lockstep_cpu {

LOCKSTEP_DISTRIBUTIONS(curandStateXORWOW)
LOCKSTEP_DISTRIBUTIONS(curandStateMRG32k3a)
LOCKSTEP_DISTRIBUTIONS(curandStatePhilox4_32_10)

inline double curand_uniform_double(curandStateXORWOW* state) { return lockstep::detail::cpu::uniform_double(state); }
inline double curand_uniform_double(curandStateMRG32k3a* state) { return lockstep::detail::cpu::uniform_double(state); }

/// Unlike the forms that return several, this has only 32 random bits.
inline double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return (curand(state) + 1.0) * lockstep::detail::cpu::word_unit;
}

inline double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  return double2{lockstep::detail::cpu::uniform_double(state), lockstep::detail::cpu::uniform_double(state)};
}

inline float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  return float4{curand_uniform(state), curand_uniform(state), curand_uniform(state), curand_uniform(state)};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type
#define LOCKSTEP_TWO_PAIRS(Four, pair) \
  const auto first = pair;             \
  const auto second = pair;            \
  return Four { first.x, first.y, second.x, second.y }
// NOLINTEND(bugprone-macro-parentheses)

inline double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
  LOCKSTEP_TWO_PAIRS(double4, curand_uniform2_double(state));
}

inline float4 curand_normal4(curandStatePhilox4_32_10* state) { LOCKSTEP_TWO_PAIRS(float4, curand_normal2(state)); }

inline double4 curand_normal4_double(curandStatePhilox4_32_10* state) {
  LOCKSTEP_TWO_PAIRS(double4, curand_normal2_double(state));
}

inline float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean, float deviation) {
  LOCKSTEP_TWO_PAIRS(float4, curand_log_normal2(state, mean, deviation));
}

inline double4 curand_log_normal4_double(curandStatePhilox4_32_10* state, double mean, double deviation) {
  LOCKSTEP_TWO_PAIRS(double4, curand_log_normal2_double(state, mean, deviation));
}

}  // namespace lockstep_cpu

#undef LOCKSTEP_DISTRIBUTIONS
#undef LOCKSTEP_ONE_OF_PAIR
#undef LOCKSTEP_TWO_PAIRS

LOCKSTEP_BOTH_SIDES_END
