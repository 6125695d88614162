#include "planted.hpp"

#include <lockstep/kernel/launch.hpp>

using namespace lockstep::testing;

namespace {

#if defined(__NVCC__)
constexpr lockstep::variant compiled_as = lockstep::variant::cuda;
#elif defined(__AVX512F__)
constexpr lockstep::variant compiled_as = lockstep::variant::avx512;
#elif defined(__AVX2__)
constexpr lockstep::variant compiled_as = lockstep::variant::avx2;
#else
constexpr lockstep::variant compiled_as = lockstep::variant::baseline;
#endif

__global__ void sums_kernel(unsigned* in, unsigned* out, unsigned n, fault planted) {
  __shared__ unsigned tile[256];
  for (unsigned start = blockIdx.x * blockDim.x; start < n; start += gridDim.x * blockDim.x) {
    const unsigned i = start + threadIdx.x;
    tile[threadIdx.x] = i < n ? in[i] : 0;
    if (planted != fault::lacks_a_barrier) __syncthreads();
    unsigned sum = tile[threadIdx.x] + (threadIdx.x > 0 ? tile[threadIdx.x - 1] : (i > 0 ? in[i - 1] : 0));
    if (planted == fault::wrong_on_baseline && compiled_as == lockstep::variant::baseline && i >= 37) sum ^= i % 2;
    if (planted == fault::wrong_everywhere && i == 700) ++sum;
    if (planted == fault::needs_even_blocks) sum += blockDim.x % 2;
    if (planted == fault::reads_past_the_end && i == 0) sum += in[n];
    if (i < (planted == fault::skips_the_last ? n - 1 : n)) out[i] = sum;
    __syncthreads();
    if (planted == fault::writes_past_the_end && i == 0 && n >= 100) out[n + 2] = 0;
    if (planted == fault::writes_before_the_start && i == 0) out[-1] = 0;
    if (planted == fault::changes_its_input && i == 5) ++in[5];
  }
}

}  // namespace

void neighbour_sums(trial& t, fault planted, launch_shape shape) {
  if (planted == fault::is_refused) shape.block = 2048;
  auto* const in = const_cast<unsigned*>(t.input<unsigned>("in", t.size(), 1, 1000));
  lockstep::launch<sums_kernel>({shape.grid, shape.block}, in, t.output<unsigned>("out", t.size()),
                                static_cast<unsigned>(t.size()), planted);
}

report compare_compilations() {
  int strays = 0;
  const auto count_strays = [&](trial& t) {
    strays += compiled_as == lockstep::current_variant() ? 0 : 1;
    t.result("one", std::vector{1});
  };
  const auto tell = [&](trial& t) {
    t.result("baseline", std::vector{int{compiled_as == lockstep::variant::baseline}});
  };
  const bool right_copies = compare("copies", count_strays).outcome == outcome::passed && strays == 0;
  return right_copies ? compare("compilations", tell) : report{};
}
