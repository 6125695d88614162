// Level 3.
#pragma once

#include "matrix_vector_routines.hpp"
#include "product.hpp"

namespace lockstep::detail::cpu::blas {

using side_of = cublasSideMode_t;

inline status multiply_matrices(const call& made, operation op_a, operation op_b, index m, index n, index k, in alpha,
                                matrices a, matrices b, in beta, matrices c, index count,
                                std::optional<type> of_factors) {
  const product whole{op_a, op_b, m, n, k, count, a, b, c, c, working_type(of_factors.value_or(CUDA_R_32F))};
  if (const status refusal = whole.check(made.name); refusal != success) return refusal;
  if (!of_factors || a.first.type != b.first.type) return unsupported;
  if (m == 0 || n == 0 || count == 0) return success;
  if (alpha == nullptr || beta == nullptr) return invalid;
  const scalar first(alpha, *of_factors, made.handle.pointer_mode), second(beta, *of_factors, made.handle.pointer_mode);
  return submit(made.name, made.handle.stream,
                [=](const library_run& run) { whole.run(run, first.read(run), second.read(run)); });
}

inline status gemm_strided_batched(const call& made, operation op_a, operation op_b, index m, index n, index k,
                                   in alpha, in a, index lda, index step_a, in b, index ldb, index step_b, in beta,
                                   out c, index ldc, index step_c, index count) {
  return multiply_matrices(made, op_a, op_b, m, n, k, alpha, {a, made.type, lda, step_a}, {b, made.type, ldb, step_b},
                           beta, {c, made.type, ldc, step_c}, count, made.type);
}

inline status gemm(const call& made, operation op_a, operation op_b, index m, index n, index k, in alpha, in a,
                   index lda, in b, index ldb, in beta, out c, index ldc) {
  return gemm_strided_batched(made, op_a, op_b, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1);
}

inline status gemm_batched(const call& made, operation op_a, operation op_b, index m, index n, index k, in alpha, in a,
                           index lda, in b, index ldb, in beta, in c, index ldc, index count) {
  return multiply_matrices(made, op_a, op_b, m, n, k, alpha, matrices(a, made.type, lda).by_table(),
                           matrices(b, made.type, ldb).by_table(), beta, matrices(c, made.type, ldc).by_table(), count,
                           made.type);
}

inline status gemm_strided_batched_ex(const call& made, operation op_a, operation op_b, index m, index n, index k,
                                      in alpha, in a, type of_a, index lda, index step_a, in b, type of_b, index ldb,
                                      index step_b, in beta, out c, type of_c, index ldc, index step_c, index count,
                                      cublasComputeType_t compute, cublasGemmAlgo_t /*algorithm*/) {
  return multiply_matrices(made, op_a, op_b, m, n, k, alpha, {a, of_a, lda, step_a}, {b, of_b, ldb, step_b}, beta,
                           {c, of_c, ldc, step_c}, count, factor_type(compute, of_a, of_c));
}

inline status gemm_ex(const call& made, operation op_a, operation op_b, index m, index n, index k, in alpha, in a,
                      type of_a, index lda, in b, type of_b, index ldb, in beta, out c, type of_c, index ldc,
                      cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  return gemm_strided_batched_ex(made, op_a, op_b, m, n, k, alpha, a, of_a, lda, 0, b, of_b, ldb, 0, beta, c, of_c, ldc,
                                 0, 1, compute, algorithm);
}

inline status sgemm_ex(const call& made, operation op_a, operation op_b, index m, index n, index k, in alpha, in a,
                       type of_a, index lda, in b, type of_b, index ldb, in beta, out c, type of_c, index ldc) {
  if (is_complex(of_a)) return unsupported;
  return gemm_ex(made, op_a, op_b, m, n, k, alpha, a, of_a, lda, b, of_b, ldb, beta, c, of_c, ldc, CUBLAS_COMPUTE_32F,
                 CUBLAS_GEMM_DEFAULT);
}

inline status gemm_batched_ex(const call& made, operation op_a, operation op_b, index m, index n, index k, in alpha,
                              in a, type of_a, index lda, in b, type of_b, index ldb, in beta, in c, type of_c,
                              index ldc, index count, cublasComputeType_t compute, cublasGemmAlgo_t /*algorithm*/) {
  return multiply_matrices(made, op_a, op_b, m, n, k, alpha, matrices(a, of_a, lda).by_table(),
                           matrices(b, of_b, ldb).by_table(), beta, matrices(c, of_c, ldc).by_table(), count,
                           factor_type(compute, of_a, of_c));
}

// Each routine for a symmetric matrix has one for a Hermitian matrix.

template <bool Hermitian>
status times_symmetric(const call& made, side_of side, half_of fill, index m, index n, in alpha, in a, index lda, in b,
                       index ldb, in beta, out c, index ldc) {
  return request(made, Hermitian ? "?hemm" : "?symm")
      .side(side)
      .fill(fill)
      .size(m)
      .size(n)
      .alpha(alpha)
      .array(input, a, lda, shape::triangle(side == CUBLAS_SIDE_LEFT ? m : n, fill))
      .array(input, b, ldb, shape::general(m, n))
      .beta(beta)
      .array(scaled, c, ldc, shape::general(m, n))
      .submit();
}

template <bool Hermitian>
status update_rank(const call& made, half_of fill, operation op, index n, index k, in alpha, in a, index lda, in beta,
                   out c, index ldc) {
  const type of_factors = Hermitian ? real_of(made.type) : made.type;
  return request(made, Hermitian ? "?herk" : "?syrk")
      .fill(fill)
      .choice(op, Hermitian ? "NCC" : "NTT")
      .size(n)
      .depth(k)
      .alpha(alpha, of_factors)
      .array(input, a, lda, shape::general(n, k, op))
      .beta(beta, of_factors)
      .array(scaled, c, ldc, shape::triangle(n, fill))
      .submit();
}

/// Unless `Twice`, it adds one product and not also its transpose. BLAS has no routine for that.
template <bool Hermitian, bool Twice>
status update_by_two(const call& made, half_of fill, operation op, index n, index k, in alpha, in a, index lda, in b,
                     index ldb, in beta, out c, index ldc) {
  const shape form = shape::triangle(n, fill);
  const auto add_once = [=](arrays given, const fortran_call& /*routine*/) {
    const index adjoint = Hermitian ? 'C' : 'T';
    const dense_matrix whole(given[0].type, n, n);
    with_type(given[0].type, [&]<class T>(T zero) {
      (fortran_call("?gemm", given[0].type)
       << (op == CUBLAS_OP_N ? 'N' : adjoint) << (op == CUBLAS_OP_N ? adjoint : 'N') << n << n << k << given[0].start
       << given[1] << given[2] << &zero << whole)
          .run();
      const T factor = Hermitian ? given[3].at<decltype(std::real(zero))>(0) : given[3].at<T>(0);
      for (index column = 0; column < n; ++column) {
        for (auto [row, end] = form.rows_in(column); row < end; ++row) {
          T& own = given[4].at<T>(row, column);
          own = static_cast<matrix>(whole).at<T>(row, column) + (factor == zero ? zero : factor * own);
          if (Hermitian && row == column) own = std::real(own);
        }
      }
    });
  };
  request all = request(made, Hermitian ? "?her2k" : "?syr2k")
                    .fill(fill)
                    .choice(op, Hermitian ? "NCC" : "NTT")
                    .size(n)
                    .depth(k)
                    .alpha(alpha)
                    .array(input, a, lda, shape::general(n, k, op))
                    .array(input, b, ldb, shape::general(n, k, op))
                    .beta(beta, Hermitian ? real_of(made.type) : made.type)
                    .array(scaled, c, ldc, form);
  return Twice ? all.submit() : all.submit(add_once);
}

constexpr auto symm = times_symmetric<false>, hemm = times_symmetric<true>;
constexpr auto syrk = update_rank<false>, herk = update_rank<true>;
constexpr auto syr2k = update_by_two<false, true>, her2k = update_by_two<true, true>;
constexpr auto syrkx = update_by_two<false, false>, herkx = update_by_two<true, false>;

inline request with_triangle(request begun, side_of side, half_of fill, operation op, diagonal_of diagonal, index m,
                             index n, in alpha, matrices a) {
  return begun.side(side).fill(fill).op(op).diagonal(diagonal).size(m).size(n).alpha(alpha).array(
      input, a, shape::triangle(side == CUBLAS_SIDE_LEFT ? m : n, fill, diagonal));
}

inline status trsm(const call& made, side_of side, half_of fill, operation op, diagonal_of diagonal, index m, index n,
                   in alpha, in a, index lda, out b, index ldb) {
  return with_triangle({made, "?trsm"}, side, fill, op, diagonal, m, n, alpha, {a, made.type, lda})
      .array(updated, b, ldb, shape::general(m, n))
      .submit();
}

inline status trsm_batched(const call& made, side_of side, half_of fill, operation op, diagonal_of diagonal, index m,
                           index n, in alpha, in a, index lda, in b, index ldb, index count) {
  return with_triangle({made, "?trsm"}, side, fill, op, diagonal, m, n, alpha, matrices(a, made.type, lda).by_table())
      .array(updated, matrices(b, made.type, ldb).by_table(), shape::general(m, n))
      .batch(count)
      .submit();
}

/// BLAS's works in place, on C.
inline status trmm(const call& made, side_of side, half_of fill, operation op, diagonal_of diagonal, index m, index n,
                   in alpha, in a, index lda, in b, index ldb, out c, index ldc) {
  return with_triangle({made, "?trmm"}, side, fill, op, diagonal, m, n, alpha, {a, made.type, lda})
      .array(output, c, ldc, shape::general(m, n))
      .array(input, b, ldb, shape::general(m, n))
      .submit([m, n](arrays given, const fortran_call& routine) {
        if (!is_zero(given[0])) convert(given[2], given[3], m, n);
        routine.run();
      });
}

}  // namespace lockstep::detail::cpu::blas
