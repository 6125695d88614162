// cub::DeviceReduce, cub::DeviceSegmentedReduce and cub::DeviceRunLengthEncode.
#pragma once

#include <lockstep/cpu/cub/device_call.hpp>

namespace lockstep::detail::cpu {

/// Calls `emit` once, with the total of `load(i)`, or with null if there are no items.
template <class T, class Load, class Op, class Emit>
cudaError_t reduce_items(device_call call, item_index items, Load load, Op op, Emit emit) {
  const item_parts parts(items);
  const T* const totals = fold_parts<T>(call, parts, load, op);
  call.launch(1, [=](item_index) mutable {
    if (parts.count == 0) return emit(static_cast<T*>(nullptr));
    const auto load_total = [=](item_index part) { return totals[part]; };
    T total = fold_range<T>(0, parts.count, load_total, op);
    emit(&total);
  });
  return call.finish();
}

/// The least or greatest of some values, and where it first occurs.
template <class T, class Op>
struct extremum {
  using pair = cub::KeyValuePair<item_index, T>;

  /// CUB's answer where there are no items.
  static pair of_nothing() {
    using limits = ::cuda::std::numeric_limits<T>;
    return {1, std::is_same_v<Op, cub::ArgMin> ? limits::max() : limits::lowest()};
  }

  template <class Output>
  static output_value<Output, cub::KeyValuePair<int, T>> convert(const pair& found) {
    using result = output_value<Output, cub::KeyValuePair<int, T>>;
    return result(static_cast<typename result::Key>(found.key), found.value);
  }
};

template <class Op, class Input, class Emit>
cudaError_t find_extremum(device_call call, Input input, item_index items, Emit emit) {
  using pair = cub::KeyValuePair<item_index, value_of<Input>>;
  return reduce_items<pair>(call, items, [=](item_index i) mutable { return pair(i, input[i]); }, Op(), emit);
}

/// Sets each `output[segment]` to `result(first, end)`.
template <class Output, class Begins, class Ends, class Result>
cudaError_t map_segments(device_call call, Output output, item_index segments, Begins begins, Ends ends,
                         Result result) {
  call.for_each(item_parts(segments, 1), [=](item_index segment) mutable {
    output[segment] = result(static_cast<item_index>(begins[segment]), static_cast<item_index>(ends[segment]));
  });
  return call.finish();
}

template <class Op, class Input, class Output, class Begins, class Ends>
cudaError_t find_extrema(device_call call, Input input, Output output, item_index segments, Begins begins, Ends ends) {
  using search = extremum<value_of<Input>, Op>;
  using pair = typename search::pair;
  return map_segments(call, output, segments, begins, ends, [=](item_index first, item_index end) mutable {
    Op op;
    const auto load = [&](item_index i) { return pair(i - first, input[i]); };
    return search::template convert<Output>(first < end ? fold_range<pair>(first, end, load, op)
                                                        : search::of_nothing());
  });
}

}  // namespace lockstep::detail::cpu

namespace cub {

class DeviceReduce {
  using index = lockstep::detail::cpu::item_index;
  template <class Iterator>
  using value_of = lockstep::detail::cpu::value_of<Iterator>;

 public:
  template <class Input, class Output, class Op, class Transform, class Initial>
  static cudaError_t TransformReduce(void* storage, size_t& bytes, Input input, Output output, index items, Op op,
                                     Transform transform, Initial initial, cudaStream_t stream = nullptr) {
    namespace cpu = lockstep::detail::cpu;
    using T = cpu::accumulator<Op, Initial, std::invoke_result_t<Transform&, value_of<Input>>>;
    using result = cpu::output_value<Output, T>;
    return cpu::reduce_items<T>(
        {"cub::DeviceReduce", storage, bytes, stream}, items,
        [=](index i) mutable { return transform(value_of<Input>(input[i])); }, op,
        [=](T* total) mutable {
          *output =
              static_cast<result>(total != nullptr ? static_cast<T>(op(initial, *total)) : static_cast<T>(initial));
        });
  }

  template <class Input, class Output, class Op, class Initial>
  static cudaError_t Reduce(void* storage, size_t& bytes, Input input, Output output, index items, Op op,
                            Initial initial, cudaStream_t stream = nullptr) {
    return TransformReduce(storage, bytes, input, output, items, op, CastOp<value_of<Input>>(), initial, stream);
  }

  template <class Input, class Output>
  static cudaError_t Sum(void* storage, size_t& bytes, Input input, Output output, index items,
                         cudaStream_t stream = nullptr) {
    const lockstep::detail::cpu::output_value<Output, value_of<Input>> zero{};
    return Reduce(storage, bytes, input, output, items, cub::Sum(), zero, stream);
  }

#define LOCKSTEP_DEVICE_EXTREMUM(name, limit)                                                                      \
  template <class Input, class Output>                                                                             \
  static cudaError_t name(void* storage, size_t& bytes, Input input, Output output, index items,                   \
                          cudaStream_t stream = nullptr) {                                                         \
    const auto initial = ::cuda::std::numeric_limits<value_of<Input>>::limit();                                    \
    return Reduce(storage, bytes, input, output, items, cub::name(), initial, stream);                             \
  }                                                                                                                \
  template <class Input, class Output>                                                                             \
  static cudaError_t Arg##name(void* storage, size_t& bytes, Input input, Output output, index items,              \
                               cudaStream_t stream = nullptr) {                                                    \
    using search = lockstep::detail::cpu::extremum<value_of<Input>, cub::Arg##name>;                               \
    return lockstep::detail::cpu::find_extremum<cub::Arg##name>(                                                   \
        {"cub::DeviceReduce", storage, bytes, stream}, input, items, [=](const auto* found) mutable {              \
          *output = search::template convert<Output>(found != nullptr ? *found : search::of_nothing());            \
        });                                                                                                        \
  }                                                                                                                \
  template <class Input, class Output, class Place, class Offset = value_of<Place>>                                \
  static cudaError_t Arg##name(void* storage, size_t& bytes, Input input, Output output, Place place, index items, \
                               cudaStream_t stream = nullptr) {                                                    \
    return lockstep::detail::cpu::find_extremum<cub::Arg##name>(                                                   \
        {"cub::DeviceReduce", storage, bytes, stream}, input, items, [=](const auto* found) mutable {              \
          if (found == nullptr) return; /* As CUB 3.0 does, whatever its manual says. */                           \
          *output = found->value;                                                                                  \
          *place = static_cast<lockstep::detail::cpu::output_value<Place, index>>(found->key);                     \
        });                                                                                                        \
  }
  LOCKSTEP_DEVICE_EXTREMUM(Min, max)
  LOCKSTEP_DEVICE_EXTREMUM(Max, lowest)
#undef LOCKSTEP_DEVICE_EXTREMUM

  template <class Keys, class RunKeys, class Values, class Totals, class RunCount, class Op>
  static cudaError_t ReduceByKey(void* storage, size_t& bytes, Keys keys, RunKeys run_keys, Values values,
                                 Totals totals, RunCount run_count, Op op, index items, cudaStream_t stream = nullptr) {
    return lockstep::detail::cpu::fold_runs<lockstep::detail::cpu::accumulator<Op, value_of<Values>>>(
        {"cub::DeviceReduce", storage, bytes, stream}, items, keys, run_keys,
        [=](index i) mutable { return value_of<Values>(values[i]); }, totals, run_count, op);
  }
};

class DeviceSegmentedReduce {
  using index = lockstep::detail::cpu::item_index;
  template <class Iterator>
  using value_of = lockstep::detail::cpu::value_of<Iterator>;

 public:
  template <class Input, class Output, class Begins, class Ends, class Op, class Initial>
  static cudaError_t Reduce(void* storage, size_t& bytes, Input input, Output output, index segments, Begins begins,
                            Ends ends, Op op, Initial initial, cudaStream_t stream = nullptr) {
    namespace cpu = lockstep::detail::cpu;
    using T = cpu::accumulator<Op, Initial, value_of<Input>>;
    using result = cpu::output_value<Output, T>;
    return cpu::map_segments({"cub::DeviceSegmentedReduce", storage, bytes, stream}, output, segments, begins, ends,
                             [=](index first, index end) mutable {
                               if (first >= end) return static_cast<result>(initial);
                               const auto load = [&](index i) { return value_of<Input>(input[i]); };
                               T total = cpu::fold_range<T>(first, end, load, op);
                               return static_cast<result>(op(initial, total));
                             });
  }

  template <class Input, class Output, class Begins, class Ends>
  static cudaError_t Sum(void* storage, size_t& bytes, Input input, Output output, index segments, Begins begins,
                         Ends ends, cudaStream_t stream = nullptr) {
    const lockstep::detail::cpu::output_value<Output, value_of<Input>> zero{};
    return Reduce(storage, bytes, input, output, segments, begins, ends, cub::Sum(), zero, stream);
  }

#define LOCKSTEP_SEGMENT_EXTREMUM(name, limit)                                                                         \
  template <class Input, class Output, class Begins, class Ends>                                                       \
  static cudaError_t name(void* storage, size_t& bytes, Input input, Output output, index segments, Begins begins,     \
                          Ends ends, cudaStream_t stream = nullptr) {                                                  \
    const auto initial = ::cuda::std::numeric_limits<value_of<Input>>::limit();                                        \
    return Reduce(storage, bytes, input, output, segments, begins, ends, cub::name(), initial, stream);                \
  }                                                                                                                    \
  template <class Input, class Output, class Begins, class Ends>                                                       \
  static cudaError_t Arg##name(void* storage, size_t& bytes, Input input, Output output, index segments,               \
                               Begins begins, Ends ends, cudaStream_t stream = nullptr) {                              \
    return lockstep::detail::cpu::find_extrema<cub::Arg##name>({"cub::DeviceSegmentedReduce", storage, bytes, stream}, \
                                                               input, output, segments, begins, ends);                 \
  }
  LOCKSTEP_SEGMENT_EXTREMUM(Min, max)
  LOCKSTEP_SEGMENT_EXTREMUM(Max, lowest)
#undef LOCKSTEP_SEGMENT_EXTREMUM
};

class DeviceRunLengthEncode {
  using index = lockstep::detail::cpu::item_index;

 public:
  template <class Keys, class RunKeys, class Lengths, class RunCount>
  static cudaError_t Encode(void* storage, size_t& bytes, Keys keys, RunKeys run_keys, Lengths lengths,
                            RunCount run_count, index items, cudaStream_t stream = nullptr) {
    return lockstep::detail::cpu::fold_runs<lockstep::detail::cpu::output_value<Lengths, index>>(
        {"cub::DeviceRunLengthEncode", storage, bytes, stream}, items, keys, run_keys, [](index) { return 1; }, lengths,
        run_count, Sum());
  }
};

}  // namespace cub
