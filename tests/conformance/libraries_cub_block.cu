// CUB's collectives for a warp and a block, down to the order in which they combine values.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cub/cub.cuh>

#include "thread_cases.cuh"

template <int Width>
__device__ bits warp_reductions() {
  using reduce = cub::WarpReduce<unsigned, Width>;
  __shared__ typename reduce::TempStorage storage[4][32];
  __shared__ typename cub::WarpReduce<float, Width>::TempStorage float_storage[32];
  const unsigned warp = threadIdx.x / Width;
  const bool first = threadIdx.x % Width == 0;
  const bool head = first || own_int(1) % 5 == 0;
  const unsigned all = reduce(storage[0][warp]).Reduce(own_int(), trace_order());
  const unsigned some = reduce(storage[1][warp]).Reduce(own_int(), trace_order(), Width - 3);
  const unsigned from_head = reduce(storage[2][warp]).HeadSegmentedReduce(own_int(), head, trace_order());
  const unsigned to_tail = reduce(storage[3][warp]).TailSegmentedSum(own_int(), own_int(2) % 7 == 0);
  const float sum = cub::WarpReduce<float, Width>(float_storage[warp]).Sum(own_float());
  return digest(first ? digest(all, some, to_tail, sum) : 0, head ? from_head : 0);
}

template <int Width>
__device__ bits warp_scans() {
  __shared__ typename cub::WarpScan<unsigned, Width>::TempStorage storage[32];
  cub::WarpScan<unsigned, Width> scan(storage[threadIdx.x / Width]);
  unsigned out[10];
  scan.InclusiveScan(own_int(), out[0], trace_order(), out[1]);
  __syncthreads();
  scan.ExclusiveScan(own_int(), out[2], 7U, trace_order(), out[3]);
  __syncthreads();
  scan.ExclusiveSum(own_int(), out[4], out[5]);
  __syncthreads();
  scan.Scan(own_int(), out[6], out[7], 9U, trace_order());
  __syncthreads();
  scan.InclusiveSum(own_int(), out[8]);
  __syncthreads();
  out[9] = scan.Broadcast(own_int(), 3);
  return digest(out);
}

template <int X, cub::BlockReduceAlgorithm Algorithm, int Y = 1>
__device__ bits block_reductions() {
  using reduce = cub::BlockReduce<unsigned, X, Algorithm, Y>;
  using float_reduce = cub::BlockReduce<float, X, Algorithm, Y>;
  __shared__ union {
    typename reduce::TempStorage ints;
    typename float_reduce::TempStorage floats;
  } storage;
  unsigned ints[3] = {own_int(1), own_int(2), own_int(3)};
  float floats[5] = {own_float(1), own_float(2), own_float(3), own_float(4), own_float(5)};
  bits hash = digest(reduce(storage.ints).Reduce(ints, trace_order()));
  __syncthreads();
  hash = digest(hash, reduce(storage.ints).Reduce(own_int(), trace_order(), X * Y * 2 / 3));
  __syncthreads();
  hash = digest(hash, float_reduce(storage.floats).Sum(floats));
  hash = digest(hash, float_reduce().Reduce(own_float(), cuda::maximum<>()));
  return rank_in_block() == 0 ? hash : 0;
}

struct running_prefix {
  unsigned total;

  __device__ unsigned operator()(unsigned aggregate) {
    const unsigned before = total;
    total += aggregate;
    return before;
  }
};

template <int X, cub::BlockScanAlgorithm Algorithm, int Y = 1>
__device__ bits block_scans() {
  using scan = cub::BlockScan<unsigned, X, Algorithm, Y>;
  __shared__ typename scan::TempStorage storage;
  const auto fresh = [&] { return __syncthreads(), scan(storage); };
  running_prefix prefix{5};
  trace_order op;
  unsigned items[3] = {own_int(1), own_int(2), own_int(3)};
  unsigned out[8];
  unsigned arrays[4][3];
  fresh().InclusiveScan(own_int(), out[0], op, out[1]);
  fresh().ExclusiveScan(own_int(), out[2], 3U, op, out[3]);
  fresh().ExclusiveScan(own_int(), out[4], op, prefix);
  fresh().InclusiveScan(own_int(), out[5], op, prefix);
  fresh().ExclusiveSum(own_int(), out[6], prefix);
  fresh().InclusiveScan(items, arrays[0], op);
  fresh().ExclusiveScan(items, arrays[1], 3U, op, out[7]);
  fresh().InclusiveScan(items, arrays[2], op, prefix);
  fresh().InclusiveScan(items, arrays[3], 4U, op);
  float floats[4] = {own_float(1), own_float(2), own_float(3), own_float(4)};
  cub::BlockScan<float, X, Algorithm, Y>().ExclusiveSum(floats, floats);
  return digest(out, arrays, floats);
}

/// Floats with repeats, both zeros, infinities and NaNs.
__device__ float awkward_float(unsigned item) {
  const unsigned patterns[] = {0,          0x80000000, 0x7f800000, 0xff800000,
                               0x7fc00000, 0xffc00000, 1,          own_int(item) & 0xfe000000};
  float value;
  memcpy(&value, &patterns[cuda::minimum<>()(own_int(item + 8) % 32, 7U)], sizeof value);
  return value;
}

__device__ bits block_sorts() {
  using pair_sort = cub::BlockRadixSort<float, 96, 3, bits>;
  __shared__ pair_sort::TempStorage storage;
  float keys[2][3];
  bits values[2][3];
  short integers[2][4];
  for (unsigned i = 0; i < 6; ++i) keys[i / 3][i % 3] = awkward_float(i), values[i / 3][i % 3] = own_bits(i);
  for (unsigned i = 0; i < 8; ++i) integers[i / 4][i % 4] = static_cast<short>(own_int(i));
  pair_sort(storage).Sort(keys[0], values[0]);
  __syncthreads();
  pair_sort(storage).SortDescendingBlockedToStriped(keys[1], values[1]);
  cub::BlockRadixSort<short, 96, 4>().SortBlockedToStriped(integers[0]);
  __syncthreads();
  cub::BlockRadixSort<short, 96, 4>().SortDescending(integers[1], 3, 9);
  return digest(keys, values, integers);
}

__device__ unsigned tiles[2][64 * 3];

template <cub::BlockLoadAlgorithm Load, cub::BlockStoreAlgorithm Store>
__device__ bits loads_and_stores() {
  unsigned* const tile = tiles[blockIdx.x];
  unsigned items[3][3] = {{own_int(1), own_int(2), own_int(3)}};
  cub::StoreDirectWarpStriped(static_cast<int>(threadIdx.x), tile, items[0]);
  __syncthreads();
  cub::BlockLoad<unsigned, 64, 3, Load>().Load(tile, items[1], 100, 7U);
  __syncthreads();
  cub::BlockStore<unsigned, 64, 3, Store>().Store(tile, items[0], 50);
  __syncthreads();
  cub::LoadDirectStriped<64>(static_cast<int>(threadIdx.x), tile, items[2]);
  return digest(items);
}

__device__ bits exchanges() {
  using exchange = cub::BlockExchange<unsigned, 64, 3>;
  __shared__ exchange::TempStorage storage;
  const auto fresh = [&] { return __syncthreads(), exchange(storage); };
  unsigned items[3] = {own_int(1), own_int(2), own_int(3)};
  unsigned out[5][3];
  int ranks[3];
  for (unsigned i = 0; i < 3; ++i) ranks[i] = static_cast<int>((threadIdx.x * 3 + i) * 37 % 192);
  fresh().StripedToBlocked(items, out[0]);
  fresh().BlockedToStriped(items, out[1]);
  fresh().WarpStripedToBlocked(items, out[2]);
  fresh().BlockedToWarpStriped(items, out[3]);
  fresh().ScatterToBlocked(items, out[4], ranks);
  fresh().ScatterToStriped(items, ranks);
  return digest(items, out);
}

template <class T>
__device__ bits traits_of() {
  using traits = cub::Traits<const T>;
  const auto key = static_cast<typename traits::UnsignedBits>(own_bits());
  const T ends[] = {cuda::std::numeric_limits<T>::lowest(), cuda::std::numeric_limits<T>::max()};
  decltype(traits::TwiddleIn(key)) as_bits[2];
  memcpy(as_bits, ends, sizeof ends);
  return digest(traits::TwiddleIn(key), traits::TwiddleOut(key), +traits::LOWEST_KEY, +traits::MAX_KEY, as_bits);
}

#define CASE(block, ...) THREAD_CASE(#__VA_ARGS__, block, using namespace cub; return __VA_ARGS__();)

int main() {
  CASE(64, warp_reductions<32>);
  CASE(64, warp_reductions<8>);
  CASE(13, warp_reductions<13>);
  CASE(64, warp_scans<32>);
  CASE(64, warp_scans<8>);
  CASE(13, warp_scans<13>);
  CASE(256, block_reductions<256, BLOCK_REDUCE_WARP_REDUCTIONS>);
  CASE(dim3(25, 3), block_reductions<25, BLOCK_REDUCE_WARP_REDUCTIONS, 3>);
  CASE(100, block_reductions<100, BLOCK_REDUCE_RAKING>);
  CASE(20, block_reductions<20, BLOCK_REDUCE_RAKING>);
  CASE(192, block_reductions<192, BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>);
  CASE(128, block_scans<128, BLOCK_SCAN_RAKING>);
  CASE(dim3(35, 2), block_scans<35, BLOCK_SCAN_RAKING_MEMOIZE, 2>);
  CASE(32, block_scans<32, BLOCK_SCAN_RAKING>);
  CASE(160, block_scans<160, BLOCK_SCAN_WARP_SCANS>);
  CASE(96, block_sorts);
  CASE(64, loads_and_stores<BLOCK_LOAD_DIRECT, BLOCK_STORE_STRIPED>);
  CASE(64, loads_and_stores<BLOCK_LOAD_STRIPED, BLOCK_STORE_WARP_TRANSPOSE>);
  CASE(64, loads_and_stores<BLOCK_LOAD_TRANSPOSE, BLOCK_STORE_VECTORIZE>);
  CASE(64, exchanges);
  CASE(32, traits_of<unsigned char>);
  CASE(32, traits_of<long long>);
  CASE(32, traits_of<float>);
  CASE(32, traits_of<__half>);
  CASE(32, traits_of<__nv_bfloat16>);
  THREAD_CASE("Thrust's iterators", 32, return thrust::counting_iterator<int>(5)[threadIdx.x];);
  THREAD_CASE("shuffles", 64, bits hash = digest(cub::ShuffleIndex<16>(own_bits(), 5, ~0U));
              hash = digest(hash, cub::ShuffleUp<32>(own_float(), 3, 2, ~0U));
              return digest(hash, cub::ShuffleDown<8>(own_int(), 2, 6, ~0U)););
}
