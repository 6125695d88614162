// cub::DeviceSelect and cub::DevicePartition.
#pragma once

#include <lockstep/cpu/cub/device_call.hpp>

namespace lockstep::detail::cpu {

/// Calls `place(i, chosen, earlier)` for each item, with the number of earlier items that were chosen.
template <class Choose, class Place, class Count>
cudaError_t select_items(device_call call, item_index items, Choose choose, Place place, Count count) {
  scan_items<item_index>(
      call, items, [=](item_index i) mutable { return choose(i) ? 1 : 0; }, cub::Sum(),
      [=](item_index i, item_index before, item_index through) mutable {
        if (i == 0) before = 0;
        place(i, through != before, before);
        if (i + 1 == items) *count = static_cast<output_value<Count, item_index>>(through);
      });
  if (items <= 0) call.launch(1, [=](item_index) mutable { *count = 0; });
  return call.finish();
}

/// Keeps the items for which `choose(input, i)` holds. A partition puts the others at the end, in reverse order.
template <bool Partition, class Input, class Output, class Count, class Choose>
cudaError_t compact(device_call call, Input input, Output output, Count count, item_index items, Choose choose) {
  return select_items(
      call, items, [=](item_index i) mutable { return choose(input, i); },
      [=](item_index i, bool chosen, item_index earlier) mutable {
        if (chosen || Partition) output[chosen ? earlier : items - 1 - (i - earlier)] = value_of<Input>(input[i]);
      },
      count);
}

/// Works from a copy, or one core would overwrite what another has yet to read.
template <class Data, class Count, class Choose>
cudaError_t compact_in_place(device_call call, Data data, Count count, item_index items, Choose choose) {
  const item_parts parts(items);
  auto* const copy = call.take<value_of<Data>>(parts.items);
  call.for_each(parts, [=](item_index i) mutable { copy[i] = data[i]; });
  return compact<false>(call, copy, data, count, items, choose);
}

template <class Predicate>
auto by_item(Predicate predicate) {
  return [=](auto& input, item_index i) mutable -> bool {
    value_of<std::decay_t<decltype(input)>> item = input[i];
    return predicate(item);
  };
}

template <class Flags, class Predicate = cub::CastOp<bool>>
auto by_flag(Flags flags, Predicate predicate = {}) {
  return [flags, test = by_item(predicate)](auto& /*input*/, item_index i) mutable { return test(flags, i); };
}

}  // namespace lockstep::detail::cpu

namespace cub {

class DeviceSelect {
  using index = lockstep::detail::cpu::item_index;
  template <class Iterator>
  using value_of = lockstep::detail::cpu::value_of<Iterator>;
  static constexpr const char* name = "cub::DeviceSelect";

 public:
  template <class Input, class Output, class Count, class Predicate, class = value_of<Count>>
  static cudaError_t If(void* storage, size_t& bytes, Input input, Output output, Count count, index items,
                        Predicate predicate, cudaStream_t stream = nullptr) {
    namespace cpu = lockstep::detail::cpu;
    return cpu::compact<false>({name, storage, bytes, stream}, input, output, count, items, cpu::by_item(predicate));
  }

  template <class Data, class Count, class Predicate>
  static cudaError_t If(void* storage, size_t& bytes, Data data, Count count, index items, Predicate predicate,
                        cudaStream_t stream = nullptr) {
    namespace cpu = lockstep::detail::cpu;
    return cpu::compact_in_place({name, storage, bytes, stream}, data, count, items, cpu::by_item(predicate));
  }

  template <class Input, class Flags, class Output, class Count, class Predicate, class = value_of<Count>>
  static cudaError_t FlaggedIf(void* storage, size_t& bytes, Input input, Flags flags, Output output, Count count,
                               index items, Predicate predicate, cudaStream_t stream = nullptr) {
    namespace cpu = lockstep::detail::cpu;
    return cpu::compact<false>({name, storage, bytes, stream}, input, output, count, items,
                               cpu::by_flag(flags, predicate));
  }

  template <class Data, class Flags, class Count, class Predicate>
  static cudaError_t FlaggedIf(void* storage, size_t& bytes, Data data, Flags flags, Count count, index items,
                               Predicate predicate, cudaStream_t stream = nullptr) {
    namespace cpu = lockstep::detail::cpu;
    return cpu::compact_in_place({name, storage, bytes, stream}, data, count, items, cpu::by_flag(flags, predicate));
  }

  template <class Input, class Flags, class Output, class Count, class = value_of<Count>>
  static cudaError_t Flagged(void* storage, size_t& bytes, Input input, Flags flags, Output output, Count count,
                             index items, cudaStream_t stream = nullptr) {
    return FlaggedIf(storage, bytes, input, flags, output, count, items, CastOp<bool>(), stream);
  }

  template <class Data, class Flags, class Count>
  static cudaError_t Flagged(void* storage, size_t& bytes, Data data, Flags flags, Count count, index items,
                             cudaStream_t stream = nullptr) {
    return FlaggedIf(storage, bytes, data, flags, count, items, CastOp<bool>(), stream);
  }

  template <class Input, class Output, class Count>
  static cudaError_t Unique(void* storage, size_t& bytes, Input input, Output output, Count count, index items,
                            cudaStream_t stream = nullptr) {
    return lockstep::detail::cpu::compact<false>(
        {name, storage, bytes, stream}, input, output, count, items,
        [equal = Equality()](Input& keys, index i) { return lockstep::detail::cpu::starts_run(keys, i, equal); });
  }

  template <class Keys, class Values, class KeysOut, class ValuesOut, class Count, class Equal,
            class = std::enable_if_t<std::is_invocable_v<Equal&, value_of<Keys>, value_of<Keys>>>>
  static cudaError_t UniqueByKey(void* storage, size_t& bytes, Keys keys, Values values, KeysOut keys_out,
                                 ValuesOut values_out, Count count, index items, Equal equal,
                                 cudaStream_t stream = nullptr) {
    return lockstep::detail::cpu::select_items(
        {name, storage, bytes, stream}, items,
        [=](index i) mutable { return lockstep::detail::cpu::starts_run(keys, i, equal); },
        [=](index i, bool chosen, index earlier) mutable {
          if (!chosen) return;
          keys_out[earlier] = value_of<Keys>(keys[i]);
          values_out[earlier] = value_of<Values>(values[i]);
        },
        count);
  }

  template <class Keys, class Values, class KeysOut, class ValuesOut, class Count>
  static cudaError_t UniqueByKey(void* storage, size_t& bytes, Keys keys, Values values, KeysOut keys_out,
                                 ValuesOut values_out, Count count, index items, cudaStream_t stream = nullptr) {
    return UniqueByKey(storage, bytes, keys, values, keys_out, values_out, count, items, Equality(), stream);
  }
};

class DevicePartition {
  using index = lockstep::detail::cpu::item_index;
  static constexpr const char* name = "cub::DevicePartition";

 public:
  template <class Input, class Output, class Count, class Predicate>
  static cudaError_t If(void* storage, size_t& bytes, Input input, Output output, Count count, index items,
                        Predicate predicate, cudaStream_t stream = nullptr) {
    namespace cpu = lockstep::detail::cpu;
    return cpu::compact<true>({name, storage, bytes, stream}, input, output, count, items, cpu::by_item(predicate));
  }

  template <class Input, class Flags, class Output, class Count>
  static cudaError_t Flagged(void* storage, size_t& bytes, Input input, Flags flags, Output output, Count count,
                             index items, cudaStream_t stream = nullptr) {
    namespace cpu = lockstep::detail::cpu;
    return cpu::compact<true>({name, storage, bytes, stream}, input, output, count, items, cpu::by_flag(flags));
  }
};

}  // namespace cub
