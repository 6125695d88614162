// cub::DeviceSegmentedRadixSort and cub::DeviceSegmentedSort. Both are stable. One core sorts each segment.
#pragma once

#include <lockstep/cpu/cub/device_radix_sort.hpp>

namespace lockstep::detail::cpu {

/// The arguments that follow the arrays.
template <class Key, class Begins, class Ends>
struct segments_to_sort {
  item_index items;
  item_index count;
  Begins begins;
  Ends ends;
  radix_order<Key> order;
  cudaStream_t stream;
};

/// Reads a call's arguments by overloading: first the arrays in one of four forms, then the rest as `Options` takes
/// them.
template <class Options>
struct segmented_sort {
  template <class Key, class Value, class... Rest>
  static cudaError_t pairs(bool descending, void* storage, size_t& bytes, const Key* keys, Key* keys_out,
                           const Value* values, Value* values_out, Rest... rest) {
    auto segments = Options::template read<Key>(descending, rest...);
    device_call call("a segmented sort of CUB's", storage, bytes, segments.stream);
    auto* const indices = call.take<item_index>(std::max<item_index>(segments.items, 0));
    call.for_each(item_parts(segments.count, 1), [=](item_index segment) mutable {
      const auto first = static_cast<item_index>(segments.begins[segment]);
      const auto end = static_cast<item_index>(segments.ends[segment]);
      if (first >= end) return;
      segments.order.sort_indices(keys + first, indices + first, static_cast<size_t>(end - first));
      for (item_index i = first; i < end; ++i) {
        keys_out[i] = keys[first + indices[i]];
        if constexpr (has_values<Value>) values_out[i] = values[first + indices[i]];
      }
    });
    return call.finish();
  }

  template <class Key, class Value, class... Rest>
  static cudaError_t pairs(bool descending, void* storage, size_t& bytes, cub::DoubleBuffer<Key>& keys,
                           cub::DoubleBuffer<Value>& values, item_index items, item_index segments, Rest... rest) {
    const cudaError_t status = pairs<Key, Value>(descending, storage, bytes, keys.Current(), keys.Alternate(),
                                                 values.Current(), values.Alternate(), items, segments, rest...);
    if (storage != nullptr && status == cudaSuccess && items > 0 && segments > 0) {
      keys.selector ^= 1;
      values.selector ^= 1;
    }
    return status;
  }

  template <class Key, class... Rest>
  static cudaError_t keys(bool descending, void* storage, size_t& bytes, const Key* input, Key* output, Rest... rest) {
    return pairs<Key, cub::NullType>(descending, storage, bytes, input, output, nullptr, nullptr, rest...);
  }

  template <class Key, class... Rest>
  static cudaError_t keys(bool descending, void* storage, size_t& bytes, cub::DoubleBuffer<Key>& buffers,
                          Rest... rest) {
    cub::DoubleBuffer<cub::NullType> none;
    return pairs(descending, storage, bytes, buffers, none, rest...);
  }
};

/// A stream argument that has passed through a pack, where `0` and `NULL` became integers.
struct stream_argument {
  cudaStream_t stream = nullptr;

  stream_argument() = default;
  template <class Stream>
  stream_argument(Stream given) {
    if constexpr (!std::is_integral_v<Stream>) stream = given;
  }
};

struct by_bit_range {
  template <class Key, class Begins, class Ends>
  static segments_to_sort<Key, Begins, Ends> read(bool descending, item_index items, item_index count, Begins begins,
                                                  Ends ends, size_t begin_bit = 0, size_t end_bit = 8 * sizeof(Key),
                                                  stream_argument in = {}) {
    return {items,    count, begins, ends, {static_cast<int>(begin_bit), static_cast<int>(end_bit), descending},
            in.stream};
  }
};

struct by_whole_key {
  template <class Key, class Begins, class Ends>
  static auto read(bool descending, item_index items, item_index count, Begins begins, Ends ends,
                   stream_argument in = {}) {
    return by_bit_range::read<Key>(descending, items, count, begins, ends, 0, 8 * sizeof(Key), in.stream);
  }
};

}  // namespace lockstep::detail::cpu

namespace cub {

#define LOCKSTEP_SEGMENTED_SORT(name, form, descending)                             \
  template <class... Arguments>                                                     \
  static cudaError_t name(void* storage, size_t& bytes, Arguments&&... arguments) { \
    return sort::form(descending, storage, bytes, arguments...);                    \
  }

class DeviceSegmentedRadixSort {
  using sort = lockstep::detail::cpu::segmented_sort<lockstep::detail::cpu::by_bit_range>;

 public:
  LOCKSTEP_SEGMENTED_SORT(SortKeys, keys, false)
  LOCKSTEP_SEGMENTED_SORT(SortKeysDescending, keys, true)
  LOCKSTEP_SEGMENTED_SORT(SortPairs, pairs, false)
  LOCKSTEP_SEGMENTED_SORT(SortPairsDescending, pairs, true)
};

class DeviceSegmentedSort {
  using sort = lockstep::detail::cpu::segmented_sort<lockstep::detail::cpu::by_whole_key>;

 public:
  LOCKSTEP_SEGMENTED_SORT(SortKeys, keys, false)
  LOCKSTEP_SEGMENTED_SORT(SortKeysDescending, keys, true)
  LOCKSTEP_SEGMENTED_SORT(SortPairs, pairs, false)
  LOCKSTEP_SEGMENTED_SORT(SortPairsDescending, pairs, true)
  LOCKSTEP_SEGMENTED_SORT(StableSortKeys, keys, false)
  LOCKSTEP_SEGMENTED_SORT(StableSortKeysDescending, keys, true)
  LOCKSTEP_SEGMENTED_SORT(StableSortPairs, pairs, false)
  LOCKSTEP_SEGMENTED_SORT(StableSortPairsDescending, pairs, true)
};

#undef LOCKSTEP_SEGMENTED_SORT

}  // namespace cub
