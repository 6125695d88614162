// The operators and iterators that CUB 3.0 dropped, which no recording can hold, and the accuracy of long sums.
#include <cassert>
#include <cmath>

#include <cub/cub.cuh>

__managed__ unsigned char storage[1 << 16];
__managed__ float sums[1 << 20];
__managed__ int result;
__managed__ cub::KeyValuePair<int, int> found;

struct parabola {
  __device__ int operator()(int x) const { return x * (100 - x); }
};

int main() {
  size_t bytes = sizeof storage;
  const cub::TransformInputIterator<int, parabola, cub::CountingInputIterator<int>> arch(10, parabola());
  CubDebugExit(cub::DeviceReduce::Reduce(storage, bytes, arch, &result, 80, cub::Max(), 0));
  assert(result == 2500);
  CubDebugExit(cub::DeviceReduce::ArgMax(storage, bytes, arch + 5, &found, 80));
  assert(found.key == 35 && found.value == 2500);
  CubDebugExit(cub::DeviceReduce::Reduce(storage, bytes, cub::ArgIndexInputIterator<decltype(arch), int>(arch), &found,
                                         85, cub::ArgMin(), found));
  assert(found.key == 84 && found.value == 564);
  CubDebugExit(cub::DeviceSelect::Unique(storage, bytes, arch, cub::DiscardOutputIterator<>(), &result, 7));
  assert(result == 7);

  // Added from left to right, these would be off by one part in a hundred.
  const cub::ConstantInputIterator<float> tenths(0.1F);
  constexpr int count = 1 << 20;
  CubDebugExit(cub::DeviceScan::InclusiveScan(storage, bytes, tenths, sums, cub::Sum(), count));
  assert(std::abs(sums[count - 1] / (0.1F * count) - 1) < 1e-4F);
  CubDebugExit(cub::DeviceReduce::Sum(storage, bytes, tenths, sums, count));
  assert(std::abs(sums[0] / (0.1F * count) - 1) < 1e-5F);
}
