// Times Thrust's algorithms on the CPU backend, each beside the standard library's. Those run on one core, so set
// OMP_NUM_THREADS=1 to compare like with like.
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <numeric>

#include "comparison.cuh"

namespace {

constexpr std::size_t words = 1 << 22;

/// Each of the two takes the input and the output.
template <class ByThrust, class ByLoop>
void compare(const char* title, ByThrust by_thrust, ByLoop by_loop) {
  static const unsigned* const in = bench::random_array<unsigned>(words, 1U << 31);
  static unsigned* const outputs[] = {bench::random_array<unsigned>(words, 1), bench::random_array<unsigned>(words, 1)};
  const double thrust_time = bench::least_microseconds([&] { by_thrust(in, outputs[0]); });
  const double loop_time = bench::least_microseconds([&] { by_loop(in, outputs[1]); });
  bench::require(bench::agree(outputs[0], outputs[1], words), title);
  std::printf("%-12s %10.1f %10.1f %8.2f\n", title, thrust_time, loop_time, thrust_time / loop_time);
}

struct scramble {
  __host__ __device__ unsigned operator()(unsigned word) const { return 3 * word + 1; }
};

}  // namespace

int main() {
  using input = const unsigned*;
  std::printf("%-12s %10s %10s %8s\n", "", "Thrust us", "loop us", "ratio");
  compare(
      "reduce", [](input in, unsigned* out) { *out = thrust::reduce(thrust::device, in, in + words); },
      [](input in, unsigned* out) { *out = std::accumulate(in, in + words, 0U); });
  compare(
      "transform", [](input in, unsigned* out) { thrust::transform(thrust::device, in, in + words, out, scramble{}); },
      [](input in, unsigned* out) { std::transform(in, in + words, out, scramble{}); });
  // From sm_90 on, Thrust's own functions get their tiles by bulk copies.
  compare(
      "negate",
      [](input in, unsigned* out) {
        thrust::transform(thrust::device, in, in + words, out, thrust::negate<unsigned>());
      },
      [](input in, unsigned* out) { std::transform(in, in + words, out, std::negate<>()); });
  compare(
      "scan", [](input in, unsigned* out) { thrust::inclusive_scan(thrust::device, in, in + words, out); },
      [](input in, unsigned* out) { std::partial_sum(in, in + words, out); });
  compare(
      "sort", [](input in, unsigned* out) { thrust::sort(thrust::device, out, std::copy_n(in, words, out)); },
      [](input in, unsigned* out) { std::sort(out, std::copy_n(in, words, out)); });
}
