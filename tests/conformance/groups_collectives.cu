// Cooperative groups: their members, partitions, reductions, scans and copies.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>

#include "thread_cases.cuh"

namespace cg = cooperative_groups;

template <unsigned Size>
__device__ auto tile_of() {
  return cg::tiled_partition<Size>(cg::this_thread_block());
}

__device__ cg::coalesced_group scattered() { return cg::labeled_partition(tile_of<32>(), own_int(9) % 3); }

template <class Group>
__device__ bits place(const Group& group) {
  return digest(group.size(), group.num_threads(), group.thread_rank(), group.meta_group_rank(),
                group.meta_group_size());
}

__device__ bits block_members() {
  const cg::thread_block block = cg::this_thread_block();
  block.barrier_wait(block.barrier_arrive());
  return digest(block.size(), cg::thread_rank(block), cg::group_size(block), block.group_index(), block.thread_index(),
                block.dim_threads(), block.group_dim());
}

__device__ bits grid_members() {
  const cg::grid_group grid = cg::this_grid();
  return digest(grid.size(), grid.thread_rank(), grid.block_rank(), grid.num_blocks(), grid.dim_blocks(),
                grid.block_index(), grid.thread_index(), grid.dim_threads());
}

__device__ bits tile_of_a_tile() {
  const cg::thread_block_tile<4> inner = cg::tiled_partition<4>(tile_of<64>());
  return digest(place(inner), inner.shfl_xor(own_float(), 3));
}

__device__ bits wide_tile_members() {
  const auto tile = tile_of<128>();
  bits hash = digest(tile.shfl(own_bits(), 77));
  hash = digest(hash, tile.any(own_int() % 200 == 0));
  return digest(hash, tile.all(own_int() % 200 != 0));
}

__device__ bits calls_by_tiles() {
  __shared__ int calls;
  if (threadIdx.x == 0) calls = 0;
  __syncthreads();
  cg::invoke_one(tile_of<16>(), [](int* count) { atomicAdd(count, 1); }, &calls);
  __syncthreads();
  return calls;
}

/// Passes a value to the next thread of the group.
__device__ __noinline__ bits rotate(cg::thread_group group) {
  __shared__ unsigned values[256];
  const auto size = static_cast<unsigned>(group.size());
  const auto rank = static_cast<unsigned>(group.thread_rank());
  values[rank_in_block()] = own_int();
  cg::sync(group);
  return digest(size, rank, values[rank_in_block() - rank + (rank + 1) % size]);
}

template <class Group>
__device__ bits exchanges(const Group& group) {
  struct {
    unsigned words[5];
  } wide = {{own_int(1), own_int(2), own_int(3), own_int(4), own_int(5)}};
  int same = 0;
  bits hash = digest(group.shfl(wide, static_cast<int>(own_int() % group.size())));
  hash = digest(hash, group.shfl_up(own_float(), 3));
  hash = digest(hash, group.shfl_down(own_bits(), 2));
  hash = digest(hash, group.ballot(own_int() % 2));
  hash = digest(hash, group.any(own_int() % 16 == 0));
  hash = digest(hash, group.all(own_int() % 16 != 0));
  hash = digest(hash, group.match_any(own_int() % 4));
  hash = digest(hash, group.match_all(own_int() % 32 == 0 ? 1 : 0, same));
  return digest(hash, same, cg::invoke_one_broadcast(group, [](unsigned x) { return x + blockIdx.x; }, 5U));
}

template <class Group>
__device__ bits reductions(const Group& group) {
  bits hash = digest(cg::reduce(group, own_float(), cg::plus<float>()));
  hash = digest(hash, cg::reduce(group, static_cast<int>(own_int()), cg::less<int>()));
  hash = digest(hash, cg::reduce(group, own_int(), cg::bit_xor<unsigned>()));
  hash = digest(hash, cg::reduce(group, own_bits(), cg::greater<bits>()));
  return group.size() > 32 ? hash : digest(hash, cg::reduce(group, own_int(), trace_order()));
}

template <class Group>
__device__ bits scans(const Group& group) {
  bits hash = digest(cg::inclusive_scan(group, own_float()));
  hash = digest(hash, cg::exclusive_scan(group, own_int()));
  hash = digest(hash, cg::inclusive_scan(group, own_int(), trace_order()));
  return digest(hash, cg::exclusive_scan(group, own_int(), trace_order()));
}

/// Each group has its own variable, so that the order of the groups does not show.
template <class Group>
__device__ bits updates(const Group& group) {
  __shared__ unsigned targets[256];
  __shared__ float stored[256];
  const unsigned first = group.shfl(rank_in_block(), 0);
  targets[rank_in_block()] = own_int(1);
  group.sync();
  const cuda::atomic_ref<unsigned, cuda::thread_scope_block> target(targets[first]);
  bits hash = digest(cg::inclusive_scan_update(group, target, own_int(), trace_order()));
  group.sync();
  hash = digest(hash, cg::exclusive_scan_update(group, target, own_int(), trace_order()));
  group.sync();
  cg::reduce_update_async(group, target, own_int(), cg::plus<unsigned>());
  group.sync();
  cg::reduce_store_async(group, &stored[first], own_float(), cg::plus<float>());
  __syncthreads();
  return digest(hash, target.load(), stored[first]);
}

__device__ unsigned source[300];

__device__ bits copies() {
  __shared__ unsigned copied[300];
  const cg::thread_block block = cg::this_thread_block();
  for (unsigned i = block.thread_rank(); i < 150; i += block.size()) source[150 * blockIdx.x + i] = own_int(i);
  for (unsigned i = block.thread_rank(); i < 300; i += block.size()) copied[i] = 0;
  block.sync();
  cg::memcpy_async(block, copied, source + 150 * blockIdx.x, 101 * sizeof(unsigned));
  cg::memcpy_async(block, copied + 150, size_t{77}, source + 150 * blockIdx.x, size_t{150});
  cg::wait(block);
  return digest(copied);
}

/// Every thread passes a value on to the next block, three times. The result does not depend on the grid's size.
__global__ void pass_round_the_grid(unsigned* slots, unsigned* out) {
  const cg::grid_group grid = cg::this_grid();
  if (grid.thread_rank() == 0) out[0] = grid.is_valid();
  if (!grid.is_valid()) return;
  const auto other = static_cast<unsigned>((grid.thread_rank() + blockDim.x) % grid.size());
  for (unsigned round = 1; round <= 3; ++round) {
    slots[grid.thread_rank()] = round * static_cast<unsigned>(grid.thread_rank());
    round == 1 ? grid.sync() : grid.barrier_wait(grid.barrier_arrive());
    if (slots[other] == round * other) atomicAdd(&out[1], 1);
    cg::sync(static_cast<const cg::thread_group&>(grid));
  }
}

#define EACH_LANE_GROUP(function)                                                           \
  THREAD_CASE(#function " of 32", 64, return function(tile_of<32>()););                     \
  THREAD_CASE(#function " of 8", dim3(4, 6, 2), return function(tile_of<8>()););            \
  THREAD_CASE(#function " of 1", 32, return function(cg::this_thread()););                  \
  THREAD_CASE(#function " of a whole warp", 32, return function(cg::coalesced_threads());); \
  THREAD_CASE(#function " of scattered lanes", 96, return function(scattered());)

#define EACH_GROUP(function)                                             \
  EACH_LANE_GROUP(function);                                             \
  THREAD_CASE(#function " of 64", 256, return function(tile_of<64>());); \
  THREAD_CASE(#function " of 256", 256, return function(tile_of<256>());)

int main() {
  THREAD_CASE("block", dim3(5, 3, 4), return block_members(););
  THREAD_CASE("grid", dim3(5, 3, 4), return grid_members(););
  EACH_GROUP(place);
  THREAD_CASE("tile of a tile", 128, return tile_of_a_tile(););
  THREAD_CASE("branches", 80, return own_int() % 3 == 0 ? place(cg::coalesced_threads()) : 0;);
  THREAD_CASE("tile of scattered lanes", 64, return place(cg::tiled_partition(scattered(), 4)););
  THREAD_CASE("binary partition", 128, return place(cg::binary_partition(tile_of<4>(), own_int() % 4 == 0)););
  THREAD_CASE("partition by pointer", 64, return place(cg::labeled_partition(scattered(), source + own_int() % 3)););
  THREAD_CASE("any group: block", 50, return rotate(cg::this_thread_block()););
  THREAD_CASE("any group: run-time tile", 50, return rotate(cg::tiled_partition(cg::this_thread_block(), 8)););
  THREAD_CASE("any group: tile of one", 64,
              return rotate(cg::tiled_partition(cg::tiled_partition(cg::this_thread_block(), 16), 2)););
  THREAD_CASE("wide tile", 256, return wide_tile_members(););
  THREAD_CASE("invoke_one", 96, return calls_by_tiles(););
  EACH_LANE_GROUP(exchanges);
  EACH_GROUP(reductions);
  EACH_GROUP(scans);
  EACH_GROUP(updates);
  THREAD_CASE("copies", 48, return copies(););

  results<unsigned> slots(128);
  results<unsigned> out(2);
  unsigned* pointers[] = {slots.data(), out.data()};
  void* arguments[] = {&pointers[0], &pointers[1]};
  pass_round_the_grid<<<2, 64>>>(slots.data(), out.data());
  out.print("plain launch");
  MUST(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(pass_round_the_grid), 2, 64, arguments));
  out.print("cooperative launch");
}
