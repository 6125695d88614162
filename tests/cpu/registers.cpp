// Host loops in a baseline file, with a function that has more registers and keeps values in them across a barrier.
#include <immintrin.h>

#include <cstdio>

#include <lockstep/cpu/dialect.hpp>

namespace {

__attribute__((target("avx512f"))) bool keeps_avx512_registers() {
  const int own = static_cast<int>(threadIdx.x);
  __m512i vector = _mm512_set1_epi32(own);
  auto mask = static_cast<__mmask16>(own);
  __asm__ volatile("" : "+v"(vector), "+k"(mask));
  __syncthreads();
  __asm__ volatile("" : "+v"(vector), "+k"(mask));
  return mask == own && _mm512_cmpneq_epi32_mask(vector, _mm512_set1_epi32(own)) == 0;
}

}  // namespace

int main() {
  constexpr int skipped = 77;
  if (!__builtin_cpu_supports("avx512f")) return skipped;
  unsigned wrong = 0;
  lockstep::detail::cpu::launch_body({1, 64, 0, nullptr, false}, "keeps_avx512_registers", [count = &wrong] {
    if (!keeps_avx512_registers()) ++*count;
  });
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  std::printf("%u threads lost a register\n", wrong);
  return wrong == 0 ? 0 : 1;
}
