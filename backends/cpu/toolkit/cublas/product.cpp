#include "product.hpp"

#include <algorithm>
#include <climits>

#include "openblas.hpp"

namespace lockstep::detail::cpu::blas {
namespace {

/// `lines` rows of op(A), or columns of op(B).
struct panel {
  panel(matrix whole, bool lines_are_rows, index first, index lines, index depth, cudaDataType working)
      : part(lines_are_rows ? whole.from(first, 0) : whole.from(0, first)) {
    if (whole.type != working)
      part = copy = {working, part, lines_are_rows ? lines : depth, lines_are_rows ? depth : lines};
  }

  dense_matrix copy;
  matrix part;
};

}  // namespace

status product::check(const char* name) const {
  const auto fits = [](const matrices& each, index rows) { return each.first.ld >= std::max<index>(rows, 1); };
  if (static_cast<unsigned>(op_a) > CUBLAS_OP_C || static_cast<unsigned>(op_b) > CUBLAS_OP_C ||
      std::min({m, n, k, count}) < 0 || !fits(a, op_a == CUBLAS_OP_N ? m : k) ||
      !fits(b, op_b == CUBLAS_OP_N ? k : n) || !fits(d, m))
    return invalid;
  return std::max({k, a.first.ld, b.first.ld, d.first.ld, needs_whole_rows ? n : 0}) > INT_MAX
             ? lack(name, "a stride beyond 2^31 - 1")
             : success;
}

void product::run(const library_run& work, matrix alpha, matrix beta,
                  const std::function<void(const tile&)>& finish) const {
  const bool a_is_plain = op_a == CUBLAS_OP_N, b_is_plain = op_b == CUBLAS_OP_N, adds = !is_zero(beta);
  const index depth = is_zero(alpha) ? 0 : k;
  for (index number = 0; number < count; ++number) {
    use(work, a.locate(work, number), a_is_plain ? m : depth, a_is_plain ? depth : m, false);
    use(work, b.locate(work, number), b_is_plain ? depth : n, b_is_plain ? n : depth, false);
    if (adds) use(work, c.locate(work, number), m, n, false);
  }
  for (index number = 0; number < count; ++number) use(work, d.locate(work, number), m, n, true);

  constexpr index side = 512;
  const index width = needs_whole_rows ? n : side, down = (m + side - 1) / side, across = (n + width - 1) / width;
  work.share(static_cast<std::size_t>(count * down * across), [&](std::size_t piece) {
    const auto place = static_cast<index>(piece);
    tile own{place / (down * across), place % down * side, place / down % across * width, 0, 0, {}};
    own.rows = std::min(side, m - own.first_row);
    own.columns = std::min(width, n - own.first_column);
    const panel left(a[own.number], a_is_plain, own.first_row, own.rows, depth, working);
    const panel right(b[own.number], !b_is_plain, own.first_column, own.columns, depth, working);
    const matrix target = d[own.number].from(own.first_row, own.first_column);
    const dense_matrix wide = target.type == working ? dense_matrix() : dense_matrix(working, own.rows, own.columns);
    own.sums = target.type == working ? target : wide;
    if (adds) {
      const matrix addend = c[own.number].from(own.first_row, own.first_column);
      if (addend.start != own.sums.start) convert(own.sums, addend, own.rows, own.columns);
    }
    (fortran_call("?gemm", working) << index{"NTC"[op_a]} << index{"NTC"[op_b]} << own.rows << own.columns << depth
                                    << alpha.start << left.part << right.part << beta.start << own.sums)
        .run();
    if (finish) finish(own);
    if (target.type != working) convert(target, own.sums, own.rows, own.columns);
  });
}

std::optional<cudaDataType> factor_type(cublasComputeType_t compute, cudaDataType input, cudaDataType output) {
  const auto only_if = [](bool holds, cudaDataType type) { return holds ? std::optional(type) : std::nullopt; };
  switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
      return only_if(input == CUDA_R_16F && output == input, input);
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
      return only_if(real_of(input) == CUDA_R_64F && output == input, input);
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
      return only_if(input == CUDA_R_8I && output == CUDA_R_32I, output);
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
    case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
      if (real_of(input) == CUDA_R_32F) return only_if(output == input, input);
      return only_if(
          bytes_of(input) == 2 ? output == input || output == CUDA_R_32F : input == CUDA_R_8I && output == CUDA_R_32F,
          CUDA_R_32F);
  }
  return std::nullopt;
}

}  // namespace lockstep::detail::cpu::blas
