// cub::BlockScan for host loops. Between two barriers the first thread scans all values, in the order of the GPU's
// algorithm.
#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>

#include <lockstep/cpu/dialect.hpp>

namespace lockstep::detail::cpu {

template <class T, class Op>
T fold_in_line(const T* values, int count, Op& op) {
  T total = values[0];
  for (int i = 1; i < count; ++i) total = static_cast<T>(op(total, values[i]));
  return total;
}

/// An inclusive scan by doubling distances, as a warp does it.
template <class T, class Op>
void scan_by_doubling(T* values, int count, Op& op) {
  for (int distance = 1; distance < count; distance *= 2) {
    for (int i = count - 1; i >= distance; --i) values[i] = static_cast<T>(op(values[i - distance], values[i]));
  }
}

/// The values form groups. By warps, each group is scanned by doubling and the groups' totals in line; else the
/// reverse.
template <class T, int Threads, bool ByWarps>
struct block_scan_state {
  static constexpr int length = ByWarps ? 32 : (Threads + 31) / 32;
  static constexpr int groups = (Threads + length - 1) / length;

  T values[Threads];
  T totals[groups];  ///< Of each group and those before it.

  template <class Op>
  __attribute__((noinline)) void sweep_up(Op& op) {
    for (int group = 0; group < groups; ++group) {
      T* const first = values + group * length;
      const int size = std::min(length, Threads - group * length);
      if constexpr (ByWarps) {
        scan_by_doubling(first, size, op);
        totals[group] = group == 0 ? first[size - 1] : static_cast<T>(op(totals[group - 1], first[size - 1]));
      } else {
        totals[group] = fold_in_line(first, size, op);
      }
    }
    if constexpr (!ByWarps) scan_by_doubling(totals, groups, op);
  }

  /// Leaves the results in `values`. `seed` comes before them all, or is null.
  template <class Op>
  __attribute__((noinline)) void sweep_down(Op& op, const T* seed, bool inclusive) {
    for (int group = 0; group < groups; ++group) {
      T prefix = group == 0 ? (seed != nullptr ? *seed : values[0]) : totals[group - 1];
      if (group != 0 && seed != nullptr) prefix = static_cast<T>(op(*seed, prefix));
      T before = prefix;
      for (int i = group * length; i < std::min((group + 1) * length, Threads); ++i) {
        const bool alone = seed == nullptr && (ByWarps ? group : i) == 0;
        const T through = alone ? values[i] : static_cast<T>(op(ByWarps ? prefix : before, values[i]));
        values[i] = inclusive ? through : before;
        before = through;
      }
    }
  }

  /// The same for a seed that a callback gave, which the GPU applies last if it scans by warps.
  template <class Op>
  void sweep_down_late(Op& op, const T& seed, bool inclusive) {
    sweep_down(op, ByWarps ? nullptr : &seed, inclusive);
    for (int i = 0; ByWarps && i < Threads; ++i)
      values[i] = i == 0 && !inclusive ? seed : static_cast<T>(op(seed, values[i]));
  }
};

}  // namespace lockstep::detail::cpu

namespace cub {

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

/// `input` and `output` are both values or both arrays. A last argument is either a `T`, which gets the aggregate, or a
/// callback, which the first warp calls with the aggregate, and whose result in the first thread seeds the scan.
template <class T, int SizeX, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int SizeY = 1, int SizeZ = 1>
class BlockScan {
  static constexpr int threads = SizeX * SizeY * SizeZ;
  static constexpr bool by_warps = threads <= 32 || (Algorithm == BLOCK_SCAN_WARP_SCANS && threads % 32 == 0);
  using state = lockstep::detail::cpu::block_scan_state<T, threads, by_warps>;

  template <class Op>
  using if_operator = std::enable_if_t<std::is_invocable_v<Op&, T&, T&>>;
  template <class... Last>
  static constexpr bool has_callback = (!std::is_same_v<Last, T> || ...);

 public:
  struct TempStorage {
    alignas(state) unsigned char bytes[sizeof(state)];
  };

  BlockScan() : shared_(private_storage()) {}
  BlockScan(TempStorage& storage) : shared_(storage) {}

  template <class Input = T, class Output, class... Last>
  void InclusiveSum(const Input& input, Output& output, Last&... last) {
    scan(input, output, std::plus<>(), nullptr, true, last...);
  }
  template <class Input = T, class Output, class... Last>
  void ExclusiveSum(const Input& input, Output& output, Last&... last) {
    const T zero{};
    scan(input, output, std::plus<>(), &zero, false, last...);
  }

  template <class Input = T, class Output, class Op, class... Last>
  if_operator<Op> InclusiveScan(const Input& input, Output& output, Op op, Last&... last) {
    scan(input, output, op, nullptr, true, last...);
  }
  template <class Input = T, class Output, class Op, class... Aggregate>
  if_operator<Op> InclusiveScan(const Input& input, Output& output, T initial, Op op, Aggregate&... aggregate) {
    scan(input, output, op, &initial, true, aggregate...);
  }

  template <class Input = T, class Output, class Op, class Callback>
  if_operator<Op> ExclusiveScan(const Input& input, Output& output, Op op, Callback& callback) {
    scan(input, output, op, nullptr, false, callback);
  }
  template <class Input = T, class Output, class Op, class... Aggregate>
  if_operator<Op> ExclusiveScan(const Input& input, Output& output, T initial, Op op, Aggregate&... aggregate) {
    scan(input, output, op, &initial, false, aggregate...);
  }

 private:
  static TempStorage& private_storage() {
    static __shared__ TempStorage storage;
    return storage;
  }

  template <class Op, class... Last>
  void scan(T input, T& output, Op op, const T* initial, bool inclusive, Last&... last) {
    state& shared = *reinterpret_cast<state*>(shared_.bytes);
    const unsigned thread = lockstep::detail::cpu::thread_rank();
    shared.values[thread] = input;
    __syncthreads();
    if (thread == 0) shared.sweep_up(op);
    if constexpr (has_callback<Last...>) {
      if (thread < 32) {
        __syncwarp();
        const T seed(last(T(shared.totals[state::groups - 1]))...);
        if (thread == 0) shared.sweep_down_late(op, seed, inclusive);
      }
    } else if (thread == 0) {
      shared.sweep_down(op, initial, inclusive);
    }
    __syncthreads();
    output = shared.values[thread];
    if constexpr (!has_callback<Last...>) ((last = shared.totals[state::groups - 1]), ...);
  }

  template <int Count, class Op, class... Last>
  void scan(const T (&input)[Count], T (&output)[Count], Op op, const T* initial, bool inclusive, Last&... last) {
    if (Count == 1 && initial == nullptr) return scan(input[0], output[0], op, initial, inclusive, last...);
    T before;
    scan(lockstep::detail::cpu::fold_in_line(input, Count, op), before, op, initial, false, last...);
    const bool first = initial == nullptr && !has_callback<Last...> && lockstep::detail::cpu::thread_rank() == 0;
    for (int i = 0; i < Count; ++i) {
      const T through = first && i == 0 ? input[0] : static_cast<T>(op(before, input[i]));
      output[i] = inclusive ? through : before;
      before = through;
    }
  }

  TempStorage& shared_;
};

}  // namespace cub
