// cub::BlockRadixSort. The first thread finds the order, and each thread then fetches its keys and values.
#pragma once

#include <lockstep/cpu/cub/arrangement.hpp>
#include <lockstep/cpu/cub/block_scan.hpp>
#include <lockstep/cpu/cub/radix_order.hpp>

namespace lockstep::detail::cpu {

template <class Key, class Value, int Items>
struct block_sort_state {
  static_assert(Items <= 65536, "a block sorts at most 65536 items");

  union {
    Key keys[Items];
    Value values[Items];
  };
  std::uint16_t order[Items];
};

}  // namespace lockstep::detail::cpu

namespace cub {

/// The parameters between `Value` and `SizeY` tune the GPU's algorithm, and change no result.
template <class Key, int SizeX, int Count, class Value = NullType, int RadixBits = 4, bool Memoize = true,
          BlockScanAlgorithm InnerScan = BLOCK_SCAN_WARP_SCANS, int BankSize = 0, int SizeY = 1, int SizeZ = 1>
class BlockRadixSort {
  static constexpr int threads = SizeX * SizeY * SizeZ;
  static constexpr int key_bits = 8 * sizeof(Key);
  using state = lockstep::detail::cpu::block_sort_state<Key, Value, threads * Count>;
  using order = lockstep::detail::cpu::radix_order<Key>;

 public:
  using TempStorage = typename lockstep::detail::cpu::collective<state>::TempStorage;

  BlockRadixSort() = default;
  BlockRadixSort(TempStorage& storage) : shared_(storage) {}

#define LOCKSTEP_BLOCK_SORT(name, descending, striped)                                             \
  void name(Key(&keys)[Count], int begin_bit = 0, int end_bit = key_bits) {                        \
    sort(keys, nullptr, {begin_bit, end_bit, descending}, striped);                                \
  }                                                                                                \
  void name(Key(&keys)[Count], Value(&values)[Count], int begin_bit = 0, int end_bit = key_bits) { \
    sort(keys, values, {begin_bit, end_bit, descending}, striped);                                 \
  }
  LOCKSTEP_BLOCK_SORT(Sort, false, false)
  LOCKSTEP_BLOCK_SORT(SortDescending, true, false)
  LOCKSTEP_BLOCK_SORT(SortBlockedToStriped, false, true)
  LOCKSTEP_BLOCK_SORT(SortDescendingBlockedToStriped, true, true)
#undef LOCKSTEP_BLOCK_SORT

 private:
  void sort(Key* keys, Value* values, order by, bool striped) {
    using lockstep::detail::cpu::arrangement;
    state& shared = shared_.storage();
    const int thread = lockstep::detail::cpu::linear_thread();
    const arrangement to = striped ? arrangement::striped(thread, threads) : arrangement::blocked(thread, Count);

    std::copy_n(keys, Count, shared.keys + thread * Count);
    __syncthreads();
    if (thread == 0) by.sort_indices(shared.keys, shared.order, threads * Count);
    __syncthreads();
    for (int i = 0; i < Count; ++i) keys[i] = shared.keys[shared.order[to.first + i * to.step]];
    if (values == nullptr) return;

    __syncthreads();
    std::copy_n(values, Count, shared.values + thread * Count);
    __syncthreads();
    for (int i = 0; i < Count; ++i) values[i] = shared.values[shared.order[to.first + i * to.step]];
  }

  lockstep::detail::cpu::collective<state> shared_;
};

}  // namespace cub
