// D = alpha op(A) op(B) + beta C, for a batch and in any types. Cores share the tiles of D, whose size is fixed, so no
// result depends on their number.
#pragma once

#include <optional>

#include "operands.hpp"

namespace lockstep::detail::cpu::blas {

/// The sums for a part of one D, in the working type.
struct tile {
  index number;  ///< In the batch.
  index first_row, first_column, rows, columns;
  matrix sums;
};

struct product {
  cublasOperation_t op_a, op_b;
  index m, n, k, count;
  matrices a, b, c, d;
  cudaDataType working;
  bool needs_whole_rows = false;  ///< Of each tile.

  /// Why cuBLAS would refuse its sizes, or `success`.
  [[nodiscard]] status check(const char* name) const;

  /// `finish` may change each tile before it is stored.
  void run(const library_run& work, matrix alpha, matrix beta,
           const std::function<void(const tile&)>& finish = {}) const;
};

/// The type of alpha and beta, or nothing if cuBLAS has no such product.
std::optional<cudaDataType> factor_type(cublasComputeType_t compute, cudaDataType input, cudaDataType output);

}  // namespace lockstep::detail::cpu::blas
