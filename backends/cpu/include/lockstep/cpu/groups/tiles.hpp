// Tiles and coalesced groups, and the partitions that make them.
#pragma once

#include <lockstep/cpu/groups/thread_group.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// One of the groups that a partition made.
class subgroup : public cooperative_groups::thread_group {
 public:
  LOCKSTEP_GROUP_SCOPE(block)

  unsigned meta_group_rank() const { return number_; }
  unsigned meta_group_size() const { return siblings_; }

 protected:
  subgroup(group_kind group_kind, unsigned extent, unsigned number, unsigned siblings)
      : thread_group(group_kind, extent), number_(number), siblings_(siblings) {}

 private:
  unsigned number_;
  unsigned siblings_;
};

/// A group within a warp. The masks that it returns have a bit for each rank, not for each lane.
class lane_group : public subgroup {
 public:
  int any(int predicate) const { return __ballot_sync(extent_, predicate) != 0 ? 1 : 0; }
  int all(int predicate) const { return __ballot_sync(extent_, predicate) == extent_ ? 1 : 0; }
  unsigned ballot(int predicate) const { return ranks_of(__ballot_sync(extent_, predicate)); }

  template <class T>
  unsigned match_any(T value) const {
    return ranks_of(__match_any_sync(extent_, value));
  }
  template <class T>
  unsigned match_all(T value, int& all_same) const {
    return ranks_of(__match_all_sync(extent_, value, &all_same));
  }

 protected:
  lane_group(unsigned lanes, unsigned number, unsigned siblings) : subgroup(kind::lanes, lanes, number, siblings) {}

 private:
  __attribute__((noinline)) unsigned ranks_of(unsigned lanes) const {
    if (extent_ == ~0U) return lanes;
    unsigned ranks = 0;
    for (unsigned rest = extent_, rank = 0; rest != 0; rest &= rest - 1, ++rank) {
      ranks |= (lanes >> __builtin_ctz(rest) & 1) << rank;
    }
    return ranks;
  }
};

template <unsigned Size, class Base>
class sized_group : public Base {
  static_assert(Size - 1 < 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two from 1 to 1024");

 public:
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
  static unsigned thread_rank() { return cpu::thread_rank() % Size; }

 protected:
  using Base::Base;
};

template <unsigned Size>
class narrow_tile : public sized_group<Size, lane_group> {
 public:
  static void sync() { __syncwarp(segment_lanes(Size)); }

  template <class T>
  T shfl(T value, int source) const {
    return shuffle_bytes(value, [=](word bits) { return __shfl_sync(segment_lanes(Size), bits, source, Size); });
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return shuffle_bytes(value, [=](word bits) { return __shfl_up_sync(segment_lanes(Size), bits, delta, Size); });
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return shuffle_bytes(value, [=](word bits) { return __shfl_down_sync(segment_lanes(Size), bits, delta, Size); });
  }
  template <class T>
  T shfl_xor(T value, unsigned flipped) const {
    return shuffle_bytes(
        value, [=](word bits) { return __shfl_xor_sync(segment_lanes(Size), bits, static_cast<int>(flipped), Size); });
  }

 protected:
  narrow_tile(unsigned number, unsigned siblings) : narrow_tile::sized_group(segment_lanes(Size), number, siblings) {}

 private:
  using word = unsigned long long;
};

template <unsigned Size>
class wide_tile : public sized_group<Size, subgroup> {
 public:
  static void sync() { sync_wide_tile(Size); }

  template <class T>
  T shfl(T value, unsigned source) const {
    T values[Size / 32];
    gather_from_warps(value, source % 32, values);
    return values[source % Size / 32];
  }

  int any(int predicate) const {
    int votes[Size / 32];
    gather_from_warps(__any_sync(~0U, predicate), 0, votes);
    int found = 0;
    for (const int vote : votes) found |= vote;
    return found;
  }
  int all(int predicate) const { return 1 - any(predicate == 0 ? 1 : 0); }

 protected:
  wide_tile(unsigned number, unsigned siblings)
      : wide_tile::sized_group(group_kind::wide_tile, Size, number, siblings) {}
};

template <unsigned Size>
using tile_of_size = typename std::conditional<Size <= 32, narrow_tile<Size>, wide_tile<Size>>::type;

}  // namespace lockstep::detail::cpu

namespace cooperative_groups {

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public lockstep::detail::cpu::tile_of_size<Size> {
 protected:
  friend struct lockstep::detail::cpu::group_access;
  thread_block_tile(unsigned number, unsigned siblings) : lockstep::detail::cpu::tile_of_size<Size>(number, siblings) {}
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  static unsigned meta_group_rank() { return static_cast<unsigned>(Parent::thread_rank() / Size); }
  static unsigned meta_group_size() { return static_cast<unsigned>((Parent::size() + Size - 1) / Size); }

 private:
  friend struct lockstep::detail::cpu::group_access;
  thread_block_tile() : thread_block_tile<Size, void>(meta_group_rank(), meta_group_size()) {}
};

class coalesced_group : public lockstep::detail::cpu::lane_group {
 public:
  unsigned num_threads() const { return lockstep::detail::cpu::count_lanes(extent_); }
  unsigned size() const { return num_threads(); }
  unsigned thread_rank() const { return lockstep::detail::cpu::rank_among(extent_); }
  void sync() const { __syncwarp(extent_); }

  template <class T>
  T shfl(T value, int source) const {
    return value_of_rank(value, static_cast<unsigned>(source) % 32);
  }
  template <class T>
  T shfl_up(T value, int delta) const {
    return value_of_rank(value, thread_rank() - static_cast<unsigned>(delta));
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return value_of_rank(value, thread_rank() + delta);
  }

 private:
  friend struct lockstep::detail::cpu::group_access;
  coalesced_group(unsigned lanes, unsigned number, unsigned siblings) : lane_group(lanes, number, siblings) {}

  /// A rank outside the group stands for the caller's.
  template <class T>
  __attribute__((noinline)) T value_of_rank(const T& value, unsigned rank) const {
    namespace cpu = lockstep::detail::cpu;
    const unsigned from_rank = cpu::drop_lanes(extent_, rank);
    const unsigned lane = from_rank != 0 ? static_cast<unsigned>(__builtin_ctz(from_rank)) : cpu::lane_number();
    return cpu::value_of_lane(extent_, value, lane);
  }
};

inline coalesced_group coalesced_threads(lockstep::detail::cpu::call_site site = {}) {
  return lockstep::detail::cpu::group_access::make<coalesced_group>(__activemask(site), 0U, 1U);
}

inline thread_block_tile<1> this_thread() {
  return lockstep::detail::cpu::group_access::make<thread_block_tile<1>>(0U, 1U);
}

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  if (Size > 32) lockstep::detail::cpu::prepare_wide_tile(parent, Size);
  return lockstep::detail::cpu::group_access::make<thread_block_tile<Size, Parent>>();
}

inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  namespace cpu = lockstep::detail::cpu;
  return cpu::group_access::make<thread_group>(cpu::group_kind::lanes,
                                               cpu::tile_among(cpu::group_access::lanes(parent), size));
}

inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  namespace cpu = lockstep::detail::cpu;
  const unsigned lanes = cpu::tile_among(cpu::group_access::lanes(parent), size);
  if (parent.size() <= size) return parent;
  return cpu::group_access::make<coalesced_group>(lanes, parent.thread_rank() / size,
                                                  (parent.size() + size - 1) / size);
}

/// If there are two groups, that of the threads that pass false comes first.
template <unsigned = 0>  // nvcc lets a call name the size of its tile.
coalesced_group binary_partition(const lockstep::detail::cpu::lane_group& parent, bool side) {
  using access = lockstep::detail::cpu::group_access;
  const unsigned all = access::lanes(parent);
  const unsigned chosen = __ballot_sync(all, side ? 1 : 0);
  if (chosen == 0 || chosen == all) return access::make<coalesced_group>(all, 0U, 1U);
  return access::make<coalesced_group>(side ? chosen : all & ~chosen, side ? 1U : 0U, 2U);
}

inline coalesced_group labeled_partition(const lockstep::detail::cpu::lane_group& parent, bool label) {
  return binary_partition(parent, label);
}

/// The groups are numbered in the order of their lowest lanes.
template <class Label>
coalesced_group labeled_partition(const lockstep::detail::cpu::lane_group& parent, Label label) {
  static_assert(std::is_integral<Label>::value, "a label is an integer or a pointer");
  namespace cpu = lockstep::detail::cpu;
  const unsigned all = cpu::group_access::lanes(parent);
  const unsigned lanes = __match_any_sync(all, label);
  const unsigned leaders = __ballot_sync(all, cpu::rank_among(lanes) == 0 ? 1 : 0);
  const unsigned earlier_leaders = leaders & cpu::first_lanes(static_cast<unsigned>(__builtin_ctz(lanes)));
  return cpu::group_access::make<coalesced_group>(lanes, cpu::count_lanes(earlier_leaders), cpu::count_lanes(leaders));
}

template <class T>
coalesced_group labeled_partition(const lockstep::detail::cpu::lane_group& parent, T* label) {
  return labeled_partition(parent, reinterpret_cast<unsigned long long>(label));
}

template <class Group, class Function, class... Arguments>
void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) static_cast<Function&&>(function)(static_cast<Arguments&&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments&&>(arguments)...))>::type {
  typename std::decay<decltype(function(static_cast<Arguments&&>(arguments)...))>::type result{};
  if (group.thread_rank() == 0) result = static_cast<Function&&>(function)(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups

LOCKSTEP_BOTH_SIDES_END
