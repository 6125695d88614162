// What CUB's device-wide algorithms share: the temporary storage, and kernels that run on all cores.
#pragma once

#include <algorithm>
#include <cstdint>

#include <lockstep/cpu/cub/debug.hpp>
#include <lockstep/cpu/cub/operators.hpp>

namespace lockstep::detail::cpu {

using item_index = std::int64_t;

/// Contiguous parts of the items, none empty. They do not depend on the cores, so neither do sums of floats.
struct item_parts {
  item_index items;
  item_index count;

  explicit item_parts(item_index total, item_index least_size = 4096, item_index most_parts = 1024)
      : items(std::max<item_index>(total, 0)), count(std::min((items + least_size - 1) / least_size, most_parts)) {}

  item_index first(item_index part) const { return items / count * part + std::min(part, items % count); }
  item_index end(item_index part) const { return first(part + 1); }
};

/// One call of an algorithm. It asks for its storage with `take`, and then launches kernels, which run only in the
/// second call of CUB's protocol, and only until one fails.
class device_call {
 public:
  device_call(const char* name, void* storage, size_t& bytes, cudaStream_t stream)
      : name_(name), storage_(reinterpret_cast<std::uintptr_t>(storage)), bytes_(bytes), stream_(stream) {}

  template <class T>
  T* take(item_index count) {
    const std::uintptr_t start = round_up(storage_) + taken_;
    taken_ += round_up(static_cast<size_t>(count) * sizeof(T));
    return reinterpret_cast<T*>(start);
  }

  /// Runs `work(block)` in each of `blocks` blocks of one thread.
  template <class Work>
  void launch(item_index blocks, Work work) {
    if (!runs() || blocks == 0) return;
    status_ = launch_body({dim3(static_cast<unsigned>(blocks)), dim3(1), 0, stream_, false}, name_, body<Work>{work});
  }

  /// Runs `work(i)` for each item.
  template <class Work>
  void for_each(item_parts parts, Work work) {
    launch(parts.count, [=](item_index part) mutable {
      for (item_index i = parts.first(part), end = parts.end(part); i < end; ++i) work(i);
    });
  }

  bool runs() const { return storage_ != 0 && bytes_ >= needed() && status_ == cudaSuccess; }

  cudaError_t finish() {
    if (storage_ == 0) bytes_ = needed();
    return bytes_ < needed() ? cudaErrorInvalidValue : status_;
  }

 private:
  static constexpr size_t alignment = 256;

  template <class Work>
  struct body {
    Work work;

    __attribute__((noinline)) void operator()() { work(item_index{blockIdx.x}); }  // Kernels are flattened twice.
  };

  static size_t round_up(size_t bytes) { return (bytes + alignment - 1) / alignment * alignment; }

  /// Never zero, since an allocation of no bytes gives a null pointer, which would make the second call a first one.
  size_t needed() const { return taken_ == 0 ? 1 : taken_ + alignment - 1; }

  const char* name_;
  std::uintptr_t storage_;
  size_t& bytes_;
  cudaStream_t stream_;
  size_t taken_ = 0;
  cudaError_t status_ = cudaSuccess;
};

/// Combines `load(i)` over a range that is not empty. Halving keeps the rounding errors as small as the GPU's.
template <class T, class Load, class Op>
__attribute__((noinline)) T fold_range(item_index first, item_index end, Load& load, Op& op) {
  if (end - first > 128) {
    const item_index middle = first + (end - first) / 2;
    T left = fold_range<T>(first, middle, load, op);
    T right = fold_range<T>(middle, end, load, op);
    return static_cast<T>(op(left, right));
  }
  T total = static_cast<T>(load(first));
  for (item_index i = first + 1; i < end; ++i) {
    T item = static_cast<T>(load(i));
    total = static_cast<T>(op(total, item));
  }
  return total;
}

/// Returns the total of each part, in the call's storage. Takes the last of that storage.
template <class T, class Load, class Op>
T* fold_parts(device_call& call, item_parts parts, Load load, Op op) {
  T* const totals = call.take<T>(parts.count);
  call.launch(parts.count, [=](item_index part) mutable {
    totals[part] = fold_range<T>(parts.first(part), parts.end(part), load, op);
  });
  return totals;
}

/// Scans `load(i)`, and calls `emit(i, exclusive, inclusive)` after the last load of that item. The first item has no
/// exclusive result, and gets its inclusive one twice. Takes the last of the call's storage.
template <class T, class Load, class Op, class Emit>
void scan_items(device_call& call, item_index items, Load load, Op op, Emit emit) {
  const item_parts parts(items);
  T* const totals = fold_parts<T>(call, parts, load, op);
  call.launch(1, [=](item_index) mutable {
    for (item_index part = 1; part < parts.count; ++part)
      totals[part] = static_cast<T>(op(totals[part - 1], totals[part]));
  });
  call.launch(parts.count, [=](item_index part) mutable {
    const item_index end = parts.end(part);
    item_index i = parts.first(part);
    T in_part = static_cast<T>(load(i));  // Kept apart from the prefix, in which small floats would drown.
    T prefix = part == 0 ? in_part : totals[part - 1];
    for (T before = prefix;;) {
      const T through = part == 0 ? in_part : static_cast<T>(op(prefix, in_part));
      emit(i, before, through);
      if (++i == end) return;
      before = through;
      T item = static_cast<T>(load(i));
      in_part = static_cast<T>(op(in_part, item));
    }
  });
}

/// Whether item `i` starts a run of equal keys.
template <class Keys, class Equal>
bool starts_run(Keys& keys, item_index i, Equal& equal) {
  return i == 0 || !equal(value_of<Keys>(keys[i - 1]), value_of<Keys>(keys[i]));
}

/// Writes each run's key and the total of its `load(i)`, and the number of runs.
template <class T, class Keys, class RunKeys, class Load, class Totals, class RunCount, class Op>
cudaError_t fold_runs(device_call call, item_index items, Keys keys, RunKeys run_keys, Load load, Totals totals,
                      RunCount run_count, Op op) {
  using runs = cub::KeyValuePair<item_index, T>;
  scan_items<runs>(
      call, items,
      [=, equal = cub::Equality()](item_index i) mutable {
        return runs(starts_run(keys, i, equal) ? 1 : 0, static_cast<T>(load(i)));
      },
      cub::ReduceBySegmentOp<Op>(op),
      [=](item_index i, const runs& before, const runs& through) mutable {
        if (i == 0 || before.key != through.key) run_keys[through.key - 1] = keys[i];
        if (before.key != through.key) totals[before.key - 1] = before.value;
        if (i + 1 < items) return;
        totals[through.key - 1] = through.value;
        *run_count = static_cast<output_value<RunCount, item_index>>(through.key);
      });
  if (items <= 0) call.launch(1, [=](item_index) mutable { *run_count = 0; });
  return call.finish();
}

}  // namespace lockstep::detail::cpu
