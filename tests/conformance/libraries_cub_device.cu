// CUB's device-wide algorithms, on no items, on a few, and on enough for several cores.
// Options: -gencode=arch=compute_75,code=sm_75 -gencode=arch=compute_100,code=compute_100
#include <cub/cub.cuh>

#include "thread_cases.cuh"

cub::CachingDeviceAllocator allocator(true);

/// Makes both calls of CUB's protocol.
#define RUN(function, ...)                                    \
  do {                                                        \
    void* storage = nullptr;                                  \
    size_t bytes = 0;                                         \
    CubDebugExit(cub::function(storage, bytes, __VA_ARGS__)); \
    CubDebugExit(allocator.DeviceAllocate(&storage, bytes));  \
    CubDebugExit(cub::function(storage, bytes, __VA_ARGS__)); \
    CubDebugExit(allocator.DeviceFree(storage));              \
  } while (false)

/// Runs an algorithm, and prints a hash of `outputs`, which it then clears.
#define CASE(outputs, function, ...) \
  RUN(function, __VA_ARGS__);        \
  printf("%s %s: %016llx\n", #function, #outputs, take_all outputs)

template <class T>
struct array : results<T> {
  int size;

  explicit array(int count) : results<T>(count + 1), size(count) {}

  template <class Make>
  array(int count, Make make) : array(count) {
    std::vector<T> values(count + 1);
    for (int i = 0; i < count; ++i) values[i] = static_cast<T>(make(i));
    MUST(cudaMemcpy(this->data(), values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  }

  bits take() const {
    bits hash = 0;
    for (const T& value : this->read()) hash = digest(hash, value);
    MUST(cudaMemset(this->data(), 0, size * sizeof(T)));
    return hash;
  }
};

template <class... Arrays>
bits take_all(const Arrays&... arrays) {
  return digest(arrays.take()...);
}

/// Composes maps x -> ax + b, with a in the high half: associative, but not commutative.
struct compose {
  __host__ __device__ unsigned operator()(unsigned f, unsigned g) const {
    return ((f >> 16 | 1) * (g >> 16 | 1)) << 16 | ((g >> 16 | 1) * f + g) % 65536;
  }
};

struct is_odd {
  __host__ __device__ bool operator()(unsigned value) const { return value % 2 != 0; }
};

void run_all(int n) {
  printf("%d items\n", n);
  const array<unsigned> in(n, [](int i) { return mixed(i) | 0x10000; });
  const array<signed char> small(n, mixed);
  const array<int> keys(n, [](int i) { return i < 9000 ? i / 3 + mixed(i) % 2 : i / 7000; });
  const array<char> flags(n, [](int i) { return mixed(i + 5) % 3; });
  const array<float> floats(
      n, [](int i) { return i % 9 == 0 ? (i % 2 == 0 ? 0.F : -0.F) : uneven_float(mixed(i % 999)); });
  const int bounds[] = {0, n / 5, n / 5, n / 2, n};
  const array<int> offsets(5, [&](int i) { return bounds[i]; });
  const int* const at = offsets.data();
  const array<unsigned> out(n);
  const array<int> ints(n + 4);
  const array<float> sorted(n + 4);
  const array<long long> count(1);
  const array<cub::KeyValuePair<int, float>> pairs(4);

  CASE((count), DeviceReduce::Sum, small.data(), count.data(), n);
  CASE((sorted), DeviceReduce::Min, floats.data(), sorted.data(), n);
  CASE((ints), DeviceReduce::Max, small.data(), ints.data(), n, nullptr);
  CASE((ints), DeviceReduce::Reduce, keys.data(), ints.data(), n, cuda::std::bit_xor<>(), 5);
  CASE((ints), DeviceReduce::TransformReduce, in.data(), ints.data(), n, cuda::std::plus<>(), is_odd(), 2);
  CASE((sorted, count), DeviceReduce::ArgMax, floats.data(), sorted.data(), count.data(), n);
  CASE((ints, out, count), DeviceReduce::ReduceByKey, keys.data(), ints.data(), in.data(), out.data(), count.data(),
       compose(), n);
  CASE((ints, out, count), DeviceRunLengthEncode::Encode, keys.data(), ints.data(), out.data(), count.data(), n);
  CASE((ints), DeviceSegmentedReduce::Sum, small.data(), ints.data(), 4, at, at + 1);
  CASE((sorted), DeviceSegmentedReduce::Max, floats.data(), sorted.data(), 4, at, at + 1);
  CASE((pairs), DeviceSegmentedReduce::ArgMin, floats.data(), pairs.data(), 4, at, at + 1);

  CASE((ints), DeviceScan::ExclusiveSum, small.data(), ints.data(), n);
  CASE((out), DeviceScan::InclusiveScan, in.data(), out.data(), compose(), n);
  CASE((out), DeviceScan::InclusiveScanInit, in.data(), out.data(), compose(), 0x30005U, n);
  RUN(DeviceScan::ExclusiveScan, in.data(), out.data(), compose(), 0x30005U, n);
  CASE((out), DeviceScan::InclusiveSum, out.data(), n);
  CASE((out), DeviceScan::InclusiveSumByKey, keys.data(), in.data(), out.data(), n);
  CASE((out), DeviceScan::ExclusiveScanByKey, keys.data(), in.data(), out.data(), compose(), 0x30005U, n);

  CASE((out, count), DeviceSelect::If, in.data(), out.data(), count.data(), n, is_odd());
  RUN(DeviceScan::InclusiveSum, in.data(), out.data(), n);
  CASE((out, count), DeviceSelect::Flagged, out.data(), flags.data(), count.data(), n);
  CASE((ints, count), DeviceSelect::Unique, keys.data(), ints.data(), count.data(), n);
  CASE((ints, out, count), DeviceSelect::UniqueByKey, keys.data(), in.data(), ints.data(), out.data(), count.data(), n);
  CASE((out, count), DevicePartition::If, in.data(), out.data(), count.data(), n, is_odd());

  CASE((sorted, out), DeviceRadixSort::SortPairs, floats.data(), sorted.data(), in.data(), out.data(), n);
  CASE((sorted, out), DeviceRadixSort::SortPairsDescending, floats.data(), sorted.data(), in.data(), out.data(), n);
  CASE((ints), DeviceRadixSort::SortKeysDescending, keys.data(), ints.data(), n, 2, 7);
  CASE((sorted, out), DeviceSegmentedRadixSort::SortPairsDescending, floats.data(), sorted.data(), in.data(),
       out.data(), n, 4, at, at + 1);
  CASE((out), DeviceSegmentedSort::SortKeys, in.data(), out.data(), n, 4, at, at + 1, nullptr);
  cub::DoubleBuffer<unsigned> buffers(in.data(), out.data());
  RUN(DeviceRadixSort::SortKeys, buffers, n, 0, 20);
  printf("double buffer: %016llx\n", (buffers.Current() == in.data() ? in : out).take());
}

int main() {
  for (const int n : {0, 37, 50021}) run_all(n);

  const array<int> values(100000);
  size_t bytes = 8;
  printf("too little storage: %s\n",
         cudaGetErrorName(cub::DeviceScan::InclusiveSum(values.data(), bytes, values.data(), values.size)));

  void* blocks[2];
  CubDebugExit(allocator.DeviceAllocate(&blocks[0], 1000000));
  CubDebugExit(allocator.DeviceFree(blocks[0]));
  CubDebugExit(allocator.DeviceAllocate(&blocks[1], 1500000));
  VALUE(blocks[0] == blocks[1]);
  CubDebugExit(allocator.DeviceFree(blocks[1]));
  CubDebugExit(allocator.FreeAllCached());
}
