// cub::BlockReduce. After one barrier the first thread combines all values, in the order of the GPU's algorithm.
#pragma once

#include <lockstep/cpu/cub/operators.hpp>

namespace cub {

enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };

/// Only the first thread gets the result.
template <class T, int SizeX, BlockReduceAlgorithm Algorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int SizeY = 1,
          int SizeZ = 1>
class BlockReduce : public lockstep::detail::cpu::collective<T[SizeX * SizeY * SizeZ]> {
  static constexpr int threads = SizeX * SizeY * SizeZ;

 public:
  using lockstep::detail::cpu::collective<T[threads]>::collective;

  template <class Op>
  T Reduce(T value, Op op, int valid_threads = threads) {
    const int thread = lockstep::detail::cpu::linear_thread();
    this->storage()[thread] = value;
    __syncthreads();
    if (thread == 0 && valid_threads > 0) value = combine(op, CUB_MIN(valid_threads, threads));
    if (thread < 32) __syncwarp();  // As on a GPU, only later warps can run ahead and reuse the storage too soon.
    return value;
  }

  template <int Count, class Op>
  T Reduce(T (&items)[Count], Op op) {
    return Reduce(static_cast<T>(ThreadReduce(items, op)), op);
  }

  T Sum(T value, int valid_threads = threads) { return Reduce(value, cub::Sum(), valid_threads); }

  template <int Count>
  T Sum(T (&items)[Count]) {
    return Reduce(items, cub::Sum());
  }

 private:
  template <class Op>
  __attribute__((noinline)) T combine(Op& op, int count) {
    namespace cpu = lockstep::detail::cpu;
    T* const values = this->storage();
    if constexpr (Algorithm == BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY && threads % 32 == 0 && threads > 32) {
      if (count == threads) return combine_out_of_order(op);
    }
    constexpr bool by_warps = Algorithm == BLOCK_REDUCE_WARP_REDUCTIONS;
    constexpr int length = by_warps ? 32 : (threads + 31) / 32;
    int groups = 0;
    for (int first = 0; first < count; first += length) {
      const int size = CUB_MIN(length, count - first);
      values[groups++] =
          by_warps ? cpu::fold_in_pairs(values + first, size, op) : cpu::fold_in_line(values + first, size, op);
    }
    return by_warps ? cpu::fold_in_line(values, groups, op) : cpu::fold_in_pairs(values, groups, op);
  }

  /// Each lane of the first warp takes its own value and a run of the other warps'.
  template <class Op>
  T combine_out_of_order(Op& op) {
    constexpr int run = threads / 32 - 1;
    T* const values = this->storage();
    for (int lane = 0; lane < 32; ++lane) {
      T items[run + 1];
      for (int i = 0; i <= run; ++i) items[i] = values[i == 0 ? lane : 31 + lane * run + i];
      values[lane] = static_cast<T>(ThreadReduce(items, op));
    }
    return lockstep::detail::cpu::fold_in_pairs(values, 32, op);
  }
};

}  // namespace cub
