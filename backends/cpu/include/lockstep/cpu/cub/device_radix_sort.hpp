// cub::DeviceRadixSort: a stable sort by bytes, the lowest first.
#pragma once

#include <lockstep/cpu/cub/device_call.hpp>
#include <lockstep/cpu/cub/radix_order.hpp>

namespace lockstep::detail::cpu {

/// A sort of keys alone has cub::NullType for its values.
template <class Value>
constexpr bool has_values = !std::is_same_v<Value, cub::NullType>;

/// The arrays of keys or of values that a sort goes through: from `input` to `next`, then between that and `other`.
template <class T>
struct sort_arrays {
  const T* input;
  T* next;
  T* other;

  void advance() {
    input = next;
    std::swap(next, other);
  }
};

constexpr int radix_digits = 256;

inline int radix_passes(int begin_bit, int end_bit) { return std::max(1, (end_bit - begin_bit + 7) / 8); }

template <class Key, class Value>
cudaError_t radix_sort(device_call& call, sort_arrays<Key> keys, sort_arrays<Value> values, item_index items,
                       radix_order<Key> order) {
  const item_parts parts(items, 16384, 256);
  auto* const places = call.take<item_index>(parts.count * radix_digits);
  for (int pass = 0; pass < radix_passes(order.begin_bit, order.end_bit); ++pass, keys.advance(), values.advance()) {
    const auto digit = [=](item_index i) { return order.rank(keys.input[i]) >> (8 * pass) & (radix_digits - 1); };

    // Count each part's digits.
    call.launch(parts.count, [=](item_index part) {
      item_index counts[radix_digits] = {};
      for (item_index i = parts.first(part), end = parts.end(part); i < end; ++i) ++counts[digit(i)];
      std::copy_n(counts, radix_digits, places + part * radix_digits);
    });
    // Turn the counts into the places where each part's keys with each digit start.
    call.launch(1, [=](item_index) {
      item_index total = 0;
      for (int d = 0; d < radix_digits; ++d) {
        for (item_index part = 0; part < parts.count; ++part)
          total += std::exchange(places[part * radix_digits + d], total);
      }
    });
    // Move the items there.
    call.launch(parts.count, [=](item_index part) {
      item_index next[radix_digits];
      std::copy_n(places + part * radix_digits, radix_digits, next);
      for (item_index i = parts.first(part), end = parts.end(part); i < end; ++i) {
        const item_index place = next[digit(i)]++;
        keys.next[place] = keys.input[i];
        if constexpr (has_values<Value>) values.next[place] = values.input[i];
      }
    });
  }
  return call.finish();
}

template <class Key, class Value>
cudaError_t radix_sort_copy(device_call call, const Key* keys, Key* keys_out, const Value* values, Value* values_out,
                            item_index items, radix_order<Key> order) {
  const int passes = radix_passes(order.begin_bit, order.end_bit);
  const item_index spare = passes > 1 ? std::max<item_index>(items, 0) : 0;
  sort_arrays<Key> key_arrays{keys, keys_out, call.take<Key>(spare)};
  sort_arrays<Value> value_arrays{values, values_out, call.take<Value>(has_values<Value> ? spare : 0)};
  if (passes % 2 == 0) {  // The last pass must write the output.
    std::swap(key_arrays.next, key_arrays.other);
    std::swap(value_arrays.next, value_arrays.other);
  }
  return radix_sort(call, key_arrays, value_arrays, items, order);
}

template <class Key, class Value>
cudaError_t radix_sort_buffers(device_call call, cub::DoubleBuffer<Key>& keys, cub::DoubleBuffer<Value>& values,
                               item_index items, radix_order<Key> order) {
  const cudaError_t status =
      radix_sort<Key, Value>(call, {keys.Current(), keys.Alternate(), keys.Current()},
                             {values.Current(), values.Alternate(), values.Current()}, items, order);
  if (call.runs() && items > 0 && radix_passes(order.begin_bit, order.end_bit) % 2 != 0) {
    keys.selector ^= 1;
    values.selector ^= 1;
  }
  return status;
}

}  // namespace lockstep::detail::cpu

namespace cub {

class DeviceRadixSort {
  using index = lockstep::detail::cpu::item_index;
  static constexpr const char* name = "cub::DeviceRadixSort";

 public:
#define LOCKSTEP_DEVICE_SORT(suffix, descending)                                                                      \
  template <class Key, class Value>                                                                                   \
  static cudaError_t SortPairs##suffix(void* storage, size_t& bytes, const Key* keys, Key* keys_out,                  \
                                       const Value* values, Value* values_out, index items, int begin_bit = 0,        \
                                       int end_bit = 8 * sizeof(Key), cudaStream_t stream = nullptr) {                \
    return lockstep::detail::cpu::radix_sort_copy({name, storage, bytes, stream}, keys, keys_out, values, values_out, \
                                                  items, {begin_bit, end_bit, descending});                           \
  }                                                                                                                   \
  template <class Key, class Value>                                                                                   \
  static cudaError_t SortPairs##suffix(void* storage, size_t& bytes, DoubleBuffer<Key>& keys,                         \
                                       DoubleBuffer<Value>& values, index items, int begin_bit = 0,                   \
                                       int end_bit = 8 * sizeof(Key), cudaStream_t stream = nullptr) {                \
    return lockstep::detail::cpu::radix_sort_buffers({name, storage, bytes, stream}, keys, values, items,             \
                                                     {begin_bit, end_bit, descending});                               \
  }                                                                                                                   \
  template <class Key>                                                                                                \
  static cudaError_t SortKeys##suffix(void* storage, size_t& bytes, const Key* keys, Key* keys_out, index items,      \
                                      int begin_bit = 0, int end_bit = 8 * sizeof(Key),                               \
                                      cudaStream_t stream = nullptr) {                                                \
    return SortPairs##suffix<Key, NullType>(storage, bytes, keys, keys_out, nullptr, nullptr, items, begin_bit,       \
                                            end_bit, stream);                                                         \
  }                                                                                                                   \
  template <class Key>                                                                                                \
  static cudaError_t SortKeys##suffix(void* storage, size_t& bytes, DoubleBuffer<Key>& keys, index items,             \
                                      int begin_bit = 0, int end_bit = 8 * sizeof(Key),                               \
                                      cudaStream_t stream = nullptr) {                                                \
    DoubleBuffer<NullType> none;                                                                                      \
    return SortPairs##suffix(storage, bytes, keys, none, items, begin_bit, end_bit, stream);                          \
  }
  LOCKSTEP_DEVICE_SORT(, false)
  LOCKSTEP_DEVICE_SORT(Descending, true)
#undef LOCKSTEP_DEVICE_SORT
};

}  // namespace cub
