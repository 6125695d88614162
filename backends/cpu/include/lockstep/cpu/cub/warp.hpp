// cub::WarpReduce and cub::WarpScan. They combine values in the GPU's order, and need no storage.
#pragma once

#include <lockstep/cpu/cub/lanes.hpp>
#include <lockstep/cpu/cub/operators.hpp>

namespace cub {

/// Only the first lane of a logical warp, or of a segment, gets the result.
template <class T, int Width = 32>
class WarpReduce {
 public:
  struct TempStorage {};
  WarpReduce(TempStorage& /*storage*/) {}

  template <class Op>
  T Reduce(T value, Op op, int valid_lanes = Width) {
    for (int distance = 1; distance < Width; distance *= 2) {
      const bool has_partner = warp_.lane + distance < valid_lanes && warp_.lane + distance < Width;
      T later = warp_.from(value, has_partner ? warp_.lane + distance : warp_.lane);
      if (has_partner) value = static_cast<T>(op(value, later));
    }
    return value;
  }

  template <class Op, class Flag>
  T HeadSegmentedReduce(T value, Flag starts_segment, Op op) {
    return Reduce(value, op, segment_end(flags(starts_segment) >> 1));
  }
  template <class Op, class Flag>
  T TailSegmentedReduce(T value, Flag ends_segment, Op op) {
    return Reduce(value, op, segment_end(flags(ends_segment)));
  }

  T Sum(T value, int valid_lanes = Width) { return Reduce(value, cub::Sum(), valid_lanes); }
  template <class Flag>
  T HeadSegmentedSum(T value, Flag starts_segment) {
    return HeadSegmentedReduce(value, starts_segment, cub::Sum());
  }
  template <class Flag>
  T TailSegmentedSum(T value, Flag ends_segment) {
    return TailSegmentedReduce(value, ends_segment, cub::Sum());
  }

 private:
  /// The flags from the caller's lane up.
  template <class Flag>
  unsigned flags(Flag flag) const {
    return __ballot_sync(warp_.mask, flag ? 1 : 0) >> LaneId();
  }
  int segment_end(unsigned tails) const { return tails == 0 ? Width : warp_.lane + __builtin_ctz(tails) + 1; }

  lockstep::detail::cpu::logical_warp<Width> warp_;
};

/// No aggregate includes the initial value. Without one, the first lane's exclusive result is undefined.
template <class T, int Width = 32>
class WarpScan {
 public:
  struct TempStorage {};
  WarpScan(TempStorage& /*storage*/) {}

  T Broadcast(T value, unsigned source) { return warp_.from(value, static_cast<int>(source)); }

  template <class Op>
  void InclusiveScan(T value, T& inclusive, Op op) {
    for (int distance = 1; distance < Width; distance *= 2) {
      T earlier = warp_.from(value, warp_.lane >= distance ? warp_.lane - distance : warp_.lane);
      if (warp_.lane >= distance) value = static_cast<T>(op(earlier, value));
    }
    inclusive = value;
  }
  template <class Op>
  void InclusiveScan(T value, T& inclusive, Op op, T& aggregate) {
    InclusiveScan(value, inclusive, op);
    aggregate = Broadcast(inclusive, Width - 1);
  }
  template <class Op>
  void InclusiveScan(T value, T& inclusive, T initial, Op op) {
    InclusiveScan(value, value, op);
    inclusive = static_cast<T>(op(initial, value));
  }
  template <class Op>
  void InclusiveScan(T value, T& inclusive, T initial, Op op, T& aggregate) {
    InclusiveScan(value, value, op, aggregate);
    inclusive = static_cast<T>(op(initial, value));
  }

  template <class Op>
  void Scan(T value, T& inclusive, T& exclusive, Op op) {
    InclusiveScan(value, inclusive, op);
    exclusive = shifted(inclusive, value);
  }
  template <class Op>
  void Scan(T value, T& inclusive, T& exclusive, T initial, Op op) {
    InclusiveScan(value, inclusive, initial, op);
    exclusive = shifted(inclusive, initial);
  }

  template <class Op>
  void ExclusiveScan(T value, T& exclusive, Op op) {
    Scan(value, value, exclusive, op);
  }
  template <class Op>
  void ExclusiveScan(T value, T& exclusive, T initial, Op op) {
    Scan(value, value, exclusive, initial, op);
  }
  template <class Op>
  void ExclusiveScan(T value, T& exclusive, Op op, T& aggregate) {
    InclusiveScan(value, value, op, aggregate);
    exclusive = shifted(value, value);
  }
  template <class Op>
  void ExclusiveScan(T value, T& exclusive, T initial, Op op, T& aggregate) {
    InclusiveScan(value, value, initial, op, aggregate);
    exclusive = shifted(value, initial);
  }

  void InclusiveSum(T value, T& inclusive) { InclusiveScan(value, inclusive, Sum()); }
  void InclusiveSum(T value, T& inclusive, T& aggregate) { InclusiveScan(value, inclusive, Sum(), aggregate); }
  void ExclusiveSum(T value, T& exclusive) { ExclusiveScan(value, exclusive, T{}, Sum()); }
  void ExclusiveSum(T value, T& exclusive, T& aggregate) { ExclusiveScan(value, exclusive, T{}, Sum(), aggregate); }

 private:
  T shifted(const T& inclusive, const T& first) const {
    const T earlier = warp_.from(inclusive, warp_.lane == 0 ? 0 : warp_.lane - 1);
    return warp_.lane == 0 ? first : earlier;
  }

  lockstep::detail::cpu::logical_warp<Width> warp_;
};

}  // namespace cub
