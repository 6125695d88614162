// The kernel of 07_a_race.cu with its barrier, compared among all variants and with a recording of a GPU.
// Run it in this folder. On a GPU, LOCKSTEP_RECORD=cuda writes the recording again.
#include <lockstep/testing/compare.hpp>

__global__ void differences(const int* in, int* out, unsigned n) {
  __shared__ int tile[256];
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) tile[threadIdx.x] = in[i];
  __syncthreads();
  if (i < n) out[i] = tile[threadIdx.x] - (threadIdx.x > 0 ? tile[threadIdx.x - 1] : (i > 0 ? in[i - 1] : 0));
}

using namespace lockstep::testing;

void differences_case(trial& t) {
  const auto n = static_cast<unsigned>(t.size());
  differences<<<(n + 255) / 256, 256>>>(t.input<int>("in", n, -1000, 1000), t.output<int>("out", n), n);
}

int main() {
  return conclude(compare<differences_case>("differences", {.size = 1000, .recording = "07_a_race_mended.recording"}));
}
