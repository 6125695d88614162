// cub::DeviceScan. The output may be the input.
#pragma once

#include <lockstep/cpu/cub/device_call.hpp>

namespace lockstep::detail::cpu {

/// `Initial` is cub::NullType in a scan without one.
template <class Op, class Initial, class Input>
using scan_total = accumulator<Op, std::conditional_t<std::is_same_v<Initial, cub::NullType>, value_of<Input>, Initial>,
                               value_of<Input>>;

/// An item, after the initial value if it is the first of its scan.
template <class T, class Item, class Initial, class Op>
T seeded(Item item, bool first, Initial& initial, Op& op) {
  if constexpr (!std::is_same_v<Initial, cub::NullType>) {
    if (first) return static_cast<T>(op(initial, item));
  }
  return static_cast<T>(item);
}

template <bool Inclusive, class T, class Initial>
T scan_result(bool first, const Initial& initial, const T& before, const T& through) {
  if constexpr (Inclusive) {
    return through;
  } else {
    return first ? static_cast<T>(initial) : before;
  }
}

template <bool Inclusive, class Input, class Output, class Op, class Initial>
cudaError_t scan_all(device_call call, Input input, Output output, Op op, Initial initial, item_index items) {
  using T = scan_total<Op, Initial, Input>;
  scan_items<T>(
      call, items, [=](item_index i) mutable { return seeded<T, value_of<Input>>(input[i], i == 0, initial, op); }, op,
      [=](item_index i, const T& before, const T& through) mutable {
        output[i] = scan_result<Inclusive>(i == 0, initial, before, through);
      });
  return call.finish();
}

/// The starts of the runs are noted first, because the output may be the keys.
template <bool Inclusive, class Keys, class Input, class Output, class Op, class Initial, class Equal>
cudaError_t scan_runs(device_call call, Keys keys, Input input, Output output, Op op, Initial initial, item_index items,
                      Equal equal) {
  using T = scan_total<Op, Initial, Input>;
  using runs = cub::KeyValuePair<item_index, T>;
  const item_parts parts(items);
  bool* const starts = call.take<bool>(parts.items);
  call.for_each(parts, [=](item_index i) mutable { starts[i] = starts_run(keys, i, equal); });
  scan_items<runs>(
      call, items,
      [=](item_index i) mutable {
        return runs(starts[i] ? 1 : 0, seeded<T, value_of<Input>>(input[i], starts[i], initial, op));
      },
      cub::ReduceBySegmentOp<Op>(op),
      [=](item_index i, const runs& before, const runs& through) mutable {
        output[i] = scan_result<Inclusive>(starts[i], initial, before.value, through.value);
      });
  return call.finish();
}

}  // namespace lockstep::detail::cpu

namespace cub {

class DeviceScan {
  using index = lockstep::detail::cpu::item_index;
  template <class Iterator>
  using value_of = lockstep::detail::cpu::value_of<Iterator>;
  static constexpr const char* name = "cub::DeviceScan";

 public:
  template <class Input, class Output, class Op, class Initial, class = value_of<Output>>
  static cudaError_t InclusiveScanInit(void* storage, size_t& bytes, Input input, Output output, Op op, Initial initial,
                                       index items, cudaStream_t stream = nullptr) {
    return lockstep::detail::cpu::scan_all<true>({name, storage, bytes, stream}, input, output, op, initial, items);
  }

  template <class Input, class Output, class Op, class = value_of<Output>>
  static cudaError_t InclusiveScan(void* storage, size_t& bytes, Input input, Output output, Op op, index items,
                                   cudaStream_t stream = nullptr) {
    return InclusiveScanInit(storage, bytes, input, output, op, NullType(), items, stream);
  }

  template <class Input, class Output, class = value_of<Output>>
  static cudaError_t InclusiveSum(void* storage, size_t& bytes, Input input, Output output, index items,
                                  cudaStream_t stream = nullptr) {
    return InclusiveScan(storage, bytes, input, output, Sum(), items, stream);
  }

  template <class Input, class Output, class Op, class Initial, class = value_of<Output>>
  static cudaError_t ExclusiveScan(void* storage, size_t& bytes, Input input, Output output, Op op, Initial initial,
                                   index items, cudaStream_t stream = nullptr) {
    return lockstep::detail::cpu::scan_all<false>({name, storage, bytes, stream}, input, output, op, initial, items);
  }

  template <class Input, class Output, class = value_of<Output>>
  static cudaError_t ExclusiveSum(void* storage, size_t& bytes, Input input, Output output, index items,
                                  cudaStream_t stream = nullptr) {
    return ExclusiveScan(storage, bytes, input, output, Sum(), value_of<Input>{}, items, stream);
  }

  template <class Data, class Op>
  static cudaError_t InclusiveScan(void* storage, size_t& bytes, Data data, Op op, index items,
                                   cudaStream_t stream = nullptr) {
    return InclusiveScan(storage, bytes, data, data, op, items, stream);
  }

  template <class Data>
  static cudaError_t InclusiveSum(void* storage, size_t& bytes, Data data, index items, cudaStream_t stream = nullptr) {
    return InclusiveSum(storage, bytes, data, data, items, stream);
  }

  template <class Data, class Op, class Initial>
  static cudaError_t ExclusiveScan(void* storage, size_t& bytes, Data data, Op op, Initial initial, index items,
                                   cudaStream_t stream = nullptr) {
    return ExclusiveScan(storage, bytes, data, data, op, initial, items, stream);
  }

  template <class Data>
  static cudaError_t ExclusiveSum(void* storage, size_t& bytes, Data data, index items, cudaStream_t stream = nullptr) {
    return ExclusiveSum(storage, bytes, data, data, items, stream);
  }

  template <class Keys, class Input, class Output, class Op, class Equal = Equality>
  static cudaError_t InclusiveScanByKey(void* storage, size_t& bytes, Keys keys, Input input, Output output, Op op,
                                        index items, Equal equal = {}, cudaStream_t stream = nullptr) {
    return lockstep::detail::cpu::scan_runs<true>({name, storage, bytes, stream}, keys, input, output, op, NullType(),
                                                  items, equal);
  }

  template <class Keys, class Input, class Output, class Equal = Equality>
  static cudaError_t InclusiveSumByKey(void* storage, size_t& bytes, Keys keys, Input input, Output output, index items,
                                       Equal equal = {}, cudaStream_t stream = nullptr) {
    return InclusiveScanByKey(storage, bytes, keys, input, output, Sum(), items, equal, stream);
  }

  template <class Keys, class Input, class Output, class Op, class Initial, class Equal = Equality>
  static cudaError_t ExclusiveScanByKey(void* storage, size_t& bytes, Keys keys, Input input, Output output, Op op,
                                        Initial initial, index items, Equal equal = {}, cudaStream_t stream = nullptr) {
    return lockstep::detail::cpu::scan_runs<false>({name, storage, bytes, stream}, keys, input, output, op, initial,
                                                   items, equal);
  }

  template <class Keys, class Input, class Output, class Equal = Equality>
  static cudaError_t ExclusiveSumByKey(void* storage, size_t& bytes, Keys keys, Input input, Output output, index items,
                                       Equal equal = {}, cudaStream_t stream = nullptr) {
    return ExclusiveScanByKey(storage, bytes, keys, input, output, Sum(), value_of<Input>{}, items, equal, stream);
  }
};

}  // namespace cub
