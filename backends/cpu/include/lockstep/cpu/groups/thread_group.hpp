// The group that all others convert to, and the block and the grid. All of cooperative groups compiles as C++11.
#pragma once

#include <lockstep/cpu/barrier.hpp>
#include <lockstep/cpu/groups/wide_tile.hpp>
#include <lockstep/cpu/object_shuffle.hpp>
#include <lockstep/cpu/unsupported.hpp>

// libcu++ asks a group for its scope.
#if defined(__CUDA__) && __cplusplus >= 201703L
#include <cuda/atomic>
#define LOCKSTEP_GROUP_SCOPE(name) static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_##name;
#else
#define LOCKSTEP_GROUP_SCOPE(name)
#endif

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

enum class group_kind : unsigned { lanes, wide_tile, block, grid };

inline unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
inline unsigned count_lanes(unsigned lanes) { return static_cast<unsigned>(__builtin_popcount(lanes)); }

/// The caller's place among `lanes`.
inline unsigned rank_among(unsigned lanes) { return count_lanes(lanes & first_lanes(lane_number())); }

/// `lanes` without its lowest `count`.
inline unsigned drop_lanes(unsigned lanes, unsigned count) {
  for (; count != 0 && lanes != 0; --count) lanes &= lanes - 1;
  return lanes;
}

/// The lanes of the caller's tile, when `lanes` are dealt in order into tiles of `size`.
inline unsigned tile_among(unsigned lanes, unsigned size) {
  if (size - 1 >= 32 || (size & (size - 1)) != 0) {
    step::fail("tiled_partition was given a size other than 1, 2, 4, 8, 16 or 32");
  }
  const unsigned from_tile = drop_lanes(lanes, rank_among(lanes) / size * size);
  return from_tile & ~drop_lanes(from_tile, size);
}

struct group_access;

}  // namespace lockstep::detail::cpu

namespace cooperative_groups {

class thread_group {
 public:
  LOCKSTEP_GROUP_SCOPE(device)

  unsigned long long size() const { return num_threads(); }
  unsigned long long num_threads() const;
  unsigned long long thread_rank() const;
  void sync() const;

 protected:
  friend struct lockstep::detail::cpu::group_access;
  using kind = lockstep::detail::cpu::group_kind;

  explicit thread_group(kind group_kind, unsigned extent = 0) : kind_(group_kind), extent_(extent) {}

  kind kind_;
  unsigned extent_;  ///< The lane mask of a group within a warp, or the size of a wider tile.
};

class thread_block : public thread_group {
 public:
  LOCKSTEP_GROUP_SCOPE(block)
  struct arrival_token {};

  static void sync() { __syncthreads(); }
  arrival_token barrier_arrive() const { return {}; }
  void barrier_wait(arrival_token&& /*token*/) const { sync(); }

  static unsigned thread_rank() { return lockstep::detail::cpu::thread_rank(); }
  static unsigned num_threads() { return lockstep::detail::cpu::block_size(); }
  static unsigned size() { return num_threads(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }

 private:
  friend thread_block this_thread_block();
  thread_block() : thread_group(kind::block) {}
};

class grid_group : public thread_group {
 public:
  using arrival_token = unsigned;

  bool is_valid() const { return lockstep::detail::cpu::step::is_cooperative(); }
  void sync() const { lockstep::detail::cpu::step::grid_barrier(); }

  /// A block counts as arrived only once it waits.
  arrival_token barrier_arrive() const { return __syncthreads(), 0; }
  void barrier_wait(arrival_token&& /*token*/) const { sync(); }

  static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + 1ULL * gridDim.y * blockIdx.z);
  }
  static unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  static unsigned long long size() { return num_threads(); }
  static unsigned long long thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
  static dim3 block_index() { return blockIdx; }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 group_dim() { return gridDim; }
  static dim3 dim_threads() { return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z}; }
  static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

 private:
  friend grid_group this_grid();
  grid_group() : thread_group(kind::grid) {}
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }

LOCKSTEP_NO_FUNCTION("thread block clusters", this_cluster, thread_block, this_thread_block())

/// Older GPUs need this memory for tiles of more than 32 threads.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

template <unsigned MaxBlockSize>
thread_block this_thread_block(block_tile_memory<MaxBlockSize>& /*memory*/) {
  return this_thread_block();
}

inline unsigned long long thread_group::num_threads() const {
  if (kind_ == kind::lanes) return lockstep::detail::cpu::count_lanes(extent_);
  if (kind_ == kind::wide_tile) return extent_;
  return kind_ == kind::block ? thread_block::size() : grid_group::size();
}

inline unsigned long long thread_group::thread_rank() const {
  if (kind_ == kind::lanes) return lockstep::detail::cpu::rank_among(extent_);
  if (kind_ == kind::wide_tile) return thread_block::thread_rank() % extent_;
  return kind_ == kind::block ? thread_block::thread_rank() : grid_group::thread_rank();
}

inline void thread_group::sync() const {
  if (kind_ == kind::lanes) return __syncwarp(extent_);
  if (kind_ == kind::wide_tile) return lockstep::detail::cpu::sync_wide_tile(extent_);
  return kind_ == kind::block ? thread_block::sync() : this_grid().sync();
}

template <class Group>
void sync(const Group& group) {
  group.sync();
}

template <class Group>
auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <class Group>
auto group_size(const Group& group) -> decltype(group.num_threads()) {
  return group.num_threads();
}

}  // namespace cooperative_groups

namespace lockstep::detail::cpu {

/// Lets the partitions and collectives at what groups do not show their users.
struct group_access {
  using thread_group = cooperative_groups::thread_group;

  template <class Group, class... Arguments>
  static Group make(Arguments... arguments) {
    return Group(arguments...);
  }

  /// The lanes of the caller's warp that belong to `group`.
  static unsigned lanes(const thread_group& group) {
    if (group.kind_ == group_kind::lanes) return group.extent_;
    const unsigned from_this_warp = block_size() - thread_rank() / 32 * 32;
    return first_lanes(from_this_warp < 32 ? from_this_warp : 32);
  }
};

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
