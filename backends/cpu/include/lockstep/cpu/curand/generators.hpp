// cuRAND's generators for kernels, with the GPU's bits and its states' layouts: Marsaglia's xorwow, L'Ecuyer's
// MRG32k3a, and the Philox4x32-10 of Salmon and others.
#pragma once

#include <lockstep/cpu/vector_types.h>

LOCKSTEP_BOTH_SIDES_BEGIN

/// Normal numbers come in pairs, and a state keeps the second for the next call.
#define LOCKSTEP_SPARE_NORMALS \
  int boxmuller_flag;          \
  int boxmuller_flag_double;   \
  float boxmuller_extra;       \
  double boxmuller_extra_double

struct curandStateXORWOW {
  unsigned d, v[5];
  LOCKSTEP_SPARE_NORMALS;
};

struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  LOCKSTEP_SPARE_NORMALS;
};

struct curandStatePhilox4_32_10 {
  uint4 ctr;
  uint4 output;  ///< The encryption of `ctr`.
  uint2 key;
  unsigned STATE;  ///< How many words of `output` are used up.
  LOCKSTEP_SPARE_NORMALS;
};

#undef LOCKSTEP_SPARE_NORMALS

using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStateXORWOW_t = curandStateXORWOW;
using curandStateMRG32k3a_t = curandStateMRG32k3a;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

namespace lockstep::detail::cpu {

constexpr unsigned xorwow_increment = 362437;
constexpr long long mrg_modulus1 = 4294967087;
constexpr long long mrg_modulus2 = 4294944443;

/// One step of a component of MRG32k3a: `words` is oldest first, and the new word is their sum with these weights.
inline unsigned mrg_step(unsigned (&words)[3], long long modulus, long long oldest, long long middle,
                         long long newest) {
  const long long rest = (oldest * words[0] + middle * words[1] + newest * words[2]) % modulus;
  words[0] = words[1];
  words[1] = words[2];
  return words[2] = static_cast<unsigned>(rest < 0 ? rest + modulus : rest);
}

/// From 1 to `mrg_modulus1`.
inline double mrg_next(curandStateMRG32k3a* state) {
  const long long first = mrg_step(state->s1, mrg_modulus1, -810728, 1403580, 0);
  const long long difference = first - mrg_step(state->s2, mrg_modulus2, -1370589, 0, 527612);
  return static_cast<double>(difference > 0 ? difference : difference + mrg_modulus1);
}

/// Adds to the state's counter, and encrypts it.
void philox_advance(curandStatePhilox4_32_10* state, unsigned long long low,
                    unsigned long long high) __asm__("lockstep_philox_advance");

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStateXORWOW* state) __asm__("lockstep_xorwow_init");
void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStateMRG32k3a* state) __asm__("lockstep_mrg_init");
void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStatePhilox4_32_10* state) __asm__("lockstep_philox_init");

void skipahead(unsigned long long count, curandStateXORWOW* state) __asm__("lockstep_xorwow_skipahead");
void skipahead(unsigned long long count, curandStateMRG32k3a* state) __asm__("lockstep_mrg_skipahead");
void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) __asm__("lockstep_philox_skipahead");

void skipahead_sequence(unsigned long long count,
                        curandStateXORWOW* state) __asm__("lockstep_xorwow_skipahead_sequence");
void skipahead_sequence(unsigned long long count,
                        curandStateMRG32k3a* state) __asm__("lockstep_mrg_skipahead_sequence");
void skipahead_sequence(unsigned long long count,
                        curandStatePhilox4_32_10* state) __asm__("lockstep_philox_skipahead_sequence");
void skipahead_subsequence(unsigned long long count,
                           curandStateMRG32k3a* state) __asm__("lockstep_mrg_skipahead_subsequence");

inline unsigned curand(curandStateXORWOW* state) {
  const unsigned oldest = state->v[0] ^ state->v[0] >> 2;
  const unsigned newest = state->v[4];
  for (int i = 0; i < 4; ++i) state->v[i] = state->v[i + 1];
  state->v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
  return state->v[4] + (state->d += lockstep::detail::cpu::xorwow_increment);
}

/// The factor stretches the generator's range over 32 bits. Its largest value lands just above them, and saturates.
inline unsigned curand(curandStateMRG32k3a* state) {
  const double stretched = lockstep::detail::cpu::mrg_next(state) * 1.000000048662;
  return stretched < 4294967295.0 ? static_cast<unsigned>(stretched) : 4294967295U;
}

inline unsigned curand(curandStatePhilox4_32_10* state) {
  const unsigned words[] = {state->output.x, state->output.y, state->output.z, state->output.w};
  const unsigned word = words[state->STATE & 3];
  state->STATE = (state->STATE + 1) & 3;
  if (state->STATE == 0) lockstep::detail::cpu::philox_advance(state, 1, 0);
  return word;
}

inline uint4 curand4(curandStatePhilox4_32_10* state) {
  return uint4{curand(state), curand(state), curand(state), curand(state)};
}

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
