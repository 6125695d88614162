// Reductions and scans over tiles and coalesced groups. Values are combined in the GPU's order, and each operator gets
// its operands in the GPU's order too (the caller's first), so that floating-point results agree to the bit.
#pragma once

#include <lockstep/cpu/groups/tiles.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// Marks the operators that give the same integer in any order.
template <class T>
struct order_free {};

template <class Group, class T, class Op>
__attribute__((noinline)) T scan_lanes(const Group& group, T value, Op& op) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = op(value, earlier);
  }
  return value;
}

/// Turns an inclusive scan into an exclusive one. The first thread gets zero, whatever the operator.
template <class Group, class T>
T shift_scan(const Group& group, const T& inclusive) {
  const T earlier = group.shfl_up(inclusive, 1);
  return group.thread_rank() == 0 ? T{} : earlier;
}

inline cooperative_groups::thread_block_tile<32> this_warp() {
  return group_access::make<cooperative_groups::thread_block_tile<32>>(0U, 1U);
}

template <unsigned Size, class T, class Op>
T reduce_in_order(const narrow_tile<Size>& tile, T value, Op& op) {
  for (unsigned distance = Size / 2; distance != 0; distance /= 2) value = op(value, tile.shfl_xor(value, distance));
  return value;
}

template <class T, class Op>
T reduce_in_order(const cooperative_groups::coalesced_group& group, T value, Op& op) {
  if (group.size() == 32) return reduce_in_order(this_warp(), value, op);
  return group.shfl(scan_lanes(group, value, op), static_cast<int>(group.size() - 1));
}

template <class Group, class T, class Op>
T reduce_lanes(const Group& group, T value, Op& op, std::false_type /*any order*/) {
  return reduce_in_order(group, value, op);
}

template <class Group, class T, class Op>
T reduce_lanes(const Group& group, T value, Op& /*op*/, std::true_type /*any order*/) {
  return static_cast<T>(step::reduce(group_access::lanes(group), static_cast<unsigned>(value), Op::as_reduction));
}

template <class Group, class T, class Op>
T reduce_group(const Group& group, const lane_group& /*kind*/, T value, Op& op) {
  constexpr bool any_order = std::is_integral<T>::value && sizeof(T) == 4 && std::is_base_of<order_free<T>, Op>::value;
  return reduce_lanes(group, value, op, std::integral_constant<bool, any_order>());
}

template <class Group, unsigned Size, class T, class Op>
T reduce_group(const Group& /*group*/, const wide_tile<Size>& /*kind*/, T value, Op& op) {
  T totals[Size / 32];
  gather_from_warps(reduce_group(this_warp(), this_warp(), value, op), 0, totals);
  for (unsigned distance = Size / 64; distance != 0; distance /= 2) {
    for (unsigned i = 0; i < distance; ++i) totals[i] = op(totals[i], totals[i + distance]);
  }
  return totals[0];
}

/// Converts to the relaxed order of any library's atomics.
struct relaxed_order {
  template <class Order>
  constexpr operator Order() const {
    return static_cast<Order>(__ATOMIC_RELAXED);
  }
};

/// Replaces the value of `target` by `op` of it and `value`, and returns the old one.
template <class Atomic, class T, class Op>
T fetch_and_apply(const Atomic& target, const T& value, Op& op) {
  T old = target.load(relaxed_order());
  while (!target.compare_exchange_weak(old, op(old, value), relaxed_order())) {
  }
  return old;
}

/// Stands for the atomic variable in a scan that updates none.
struct no_target {};

template <class T, class Op>
T fetch_and_apply(no_target /*target*/, const T& value, Op& /*op*/) {
  return value;
}

template <class Group, class Target, class T, class Op>
T scan_group(const Group& group, const lane_group& /*kind*/, const Target& target, T value, Op& op, bool exclusive) {
  const T inclusive = scan_lanes(group, value, op);
  const T result = exclusive ? shift_scan(group, inclusive) : inclusive;
  if (std::is_same<Target, no_target>::value) return result;
  const unsigned last = group.size() - 1;
  if (group.thread_rank() == last) value = fetch_and_apply(target, inclusive, op);
  return op(group.shfl(value, static_cast<int>(last)), result);
}

template <class Group, unsigned Size, class Target, class T, class Op>
T scan_group(const Group& /*group*/, const wide_tile<Size>& tile, const Target& target, T value, Op& op,
             bool exclusive) {
  constexpr unsigned warps = Size / 32;
  constexpr bool updates = !std::is_same<Target, no_target>::value;
  const T inclusive = scan_lanes(this_warp(), value, op);
  const T in_warp = exclusive ? shift_scan(this_warp(), inclusive) : inclusive;

  T sums[warps];
  gather_from_warps(inclusive, 31, sums);
  for (unsigned distance = 1; distance < warps; distance *= 2) {
    for (unsigned i = warps - 1; i >= distance; --i) sums[i] = op(sums[i], sums[i - distance]);
  }

  const unsigned warp = tile.thread_rank() / 32;
  T before = warp == 0 ? T{} : sums[warp - 1];
  if (updates) {
    const T old = tile.shfl(tile.thread_rank() == 0 ? fetch_and_apply(target, sums[warps - 1], op) : value, 0);
    before = warp == 0 ? old : op(before, old);
  }
  if (exclusive && lane_number() == 0) return before;
  return warp == 0 && !updates ? in_warp : op(in_warp, before);
}

}  // namespace lockstep::detail::cpu

namespace cooperative_groups {

#define LOCKSTEP_GROUP_OPERATOR(name, expression, if_signed, if_not)                                            \
  template <class T>                                                                                            \
  struct name : lockstep::detail::cpu::order_free<T> {                                                          \
    static constexpr auto as_reduction = std::is_signed<T>::value ? lockstep::detail::cpu::reduction::if_signed \
                                                                  : lockstep::detail::cpu::reduction::if_not;   \
    T operator()(T a, T b) const { return static_cast<T>(expression); }                                         \
  };
// NOLINTBEGIN(bugprone-branch-clone)
LOCKSTEP_GROUP_OPERATOR(plus, a + b, add, add)
LOCKSTEP_GROUP_OPERATOR(less, b < a ? b : a, signed_min, unsigned_min)
LOCKSTEP_GROUP_OPERATOR(greater, a < b ? b : a, signed_max, unsigned_max)
LOCKSTEP_GROUP_OPERATOR(bit_and, (a & b), all, all)
LOCKSTEP_GROUP_OPERATOR(bit_or, a | b, any, any)
LOCKSTEP_GROUP_OPERATOR(bit_xor, a ^ b, parity, parity)
// NOLINTEND(bugprone-branch-clone)
#undef LOCKSTEP_GROUP_OPERATOR

template <class Group, class T, class Op>
auto reduce(const Group& group, T value, Op op) -> decltype(group.meta_group_rank(), T(op(value, value))) {
  return lockstep::detail::cpu::reduce_group(group, group, value, op);
}

template <class Group, class Atomic, class T, class Op>
void reduce_update_async(const Group& group, const Atomic& target, T value, Op op) {
  const T total = cooperative_groups::reduce(group, value, op);
  if (group.thread_rank() == 0) lockstep::detail::cpu::fetch_and_apply(target, total, op);
}

template <class Group, class Atomic, class T, class Op>
void reduce_store_async(const Group& group, const Atomic& target, T value, Op op) {
  const T total = cooperative_groups::reduce(group, value, op);
  if (group.thread_rank() == 0) target.store(total, lockstep::detail::cpu::relaxed_order());
}

template <class Group, class Result, class T, class Op>
void reduce_store_async(const Group& group, Result* target, T value, Op op) {
  const T total = cooperative_groups::reduce(group, value, op);
  if (group.thread_rank() == 0) *target = total;
}

template <class Group, class Atomic, class T, class Op = plus<T>>
T inclusive_scan_update(const Group& group, const Atomic& target, T value, Op op = {}) {
  return lockstep::detail::cpu::scan_group(group, group, target, value, op, false);
}

template <class Group, class Atomic, class T, class Op = plus<T>>
T exclusive_scan_update(const Group& group, const Atomic& target, T value, Op op = {}) {
  return lockstep::detail::cpu::scan_group(group, group, target, value, op, true);
}

template <class Group, class T, class Op = plus<T>>
auto inclusive_scan(const Group& group, T value, Op op = {}) -> decltype(group.meta_group_rank(), T(value)) {
  return inclusive_scan_update(group, lockstep::detail::cpu::no_target(), value, op);
}

template <class Group, class T, class Op = plus<T>>
auto exclusive_scan(const Group& group, T value, Op op = {}) -> decltype(group.meta_group_rank(), T(value)) {
  return exclusive_scan_update(group, lockstep::detail::cpu::no_target(), value, op);
}

}  // namespace cooperative_groups

LOCKSTEP_BOTH_SIDES_END
