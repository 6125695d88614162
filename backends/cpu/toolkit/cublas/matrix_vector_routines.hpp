// Level 2.
#pragma once

#include "vector_routines.hpp"

namespace lockstep::detail::cpu::blas {

using operation = cublasOperation_t;
using half_of = cublasFillMode_t;
using diagonal_of = cublasDiagType_t;

/// Unlike the other routines, cuBLAS's gemv takes negative sizes, increments of zero, and any operation.
inline status multiply_vectors(const call& made, operation op, index m, index n, in alpha, matrices a, matrices x,
                               in beta, matrices y, index count) {
  const bool plain = op == CUBLAS_OP_N;
  return request(made, "?gemv")
      .op(plain || op == CUBLAS_OP_C ? op : CUBLAS_OP_T)
      .length(m)
      .length(n)
      .alpha(alpha, working_type(made.type))
      .array(input, a, shape::general(m, n))
      .array(input, x, shape::vector(plain ? n : m))
      .beta(beta, working_type(made.type))
      .array(scaled, y, shape::vector(plain ? m : n))
      .require(count >= 0, CUBLAS_STATUS_EXECUTION_FAILED)
      .batch(count)
      .submit();
}

inline status gemv(const call& made, operation op, index m, index n, in alpha, in a, index lda, in x, index incx,
                   in beta, out y, index incy) {
  return multiply_vectors(made, op, m, n, alpha, {a, made.type, lda}, {x, made.type, incx}, beta, {y, made.type, incy},
                          1);
}

template <bool ToFloat = false>
status gemv_batched(const call& made, operation op, index m, index n, in alpha, in a, index lda, in x, index incx,
                    in beta, in y, index incy, index count) {
  return multiply_vectors(made, op, m, n, alpha, matrices(a, made.type, lda).by_table(),
                          matrices(x, made.type, incx).by_table(), beta,
                          matrices(y, ToFloat ? CUDA_R_32F : made.type, incy).by_table(), count);
}

template <bool ToFloat = false>
status gemv_strided_batched(const call& made, operation op, index m, index n, in alpha, in a, index lda, index step_a,
                            in x, index incx, index step_x, in beta, out y, index incy, index step_y, index count) {
  return multiply_vectors(made, op, m, n, alpha, {a, made.type, lda, step_a}, {x, made.type, incx, step_x}, beta,
                          {y, ToFloat ? CUDA_R_32F : made.type, incy, step_y}, count);
}

constexpr auto float_gemv_batched = gemv_batched<true>;
constexpr auto float_gemv_strided_batched = gemv_strided_batched<true>;

inline status gbmv(const call& made, operation op, index m, index n, index below, index above, in alpha, in a,
                   index lda, in x, index incx, in beta, out y, index incy) {
  const bool plain = op == CUBLAS_OP_N;
  return request(made, "?gbmv")
      .op(op)
      .size(m)
      .size(n)
      .depth(below)
      .depth(above)
      .alpha(alpha)
      .array(input, a, lda, {shape::storage::band, m, n, below, above})
      .vector(input, x, plain ? n : m, incx)
      .beta(beta)
      .vector(scaled, y, plain ? m : n, incy)
      .submit();
}

/// The routines that are named for symmetry are Hermitian if their type is complex.
inline request symmetric(const call& made, std::string routine, half_of fill, index n) {
  if (is_complex(made.type)) routine[1] = 'h';
  return request(made, routine).fill(fill).size(n);
}

inline status times_vector(request& begun, index n, in alpha, in a, index lda, shape form, in x, index incx, in beta,
                           out y, index incy) {
  return begun.alpha(alpha)
      .array(input, a, lda, form)
      .vector(input, x, n, incx)
      .beta(beta)
      .vector(scaled, y, n, incy)
      .submit();
}

inline status symv(const call& made, half_of fill, index n, in alpha, in a, index lda, in x, index incx, in beta, out y,
                   index incy) {
  return times_vector(request(made, "?symv").fill(fill).size(n), n, alpha, a, lda, shape::triangle(n, fill), x, incx,
                      beta, y, incy);
}

inline status hemv(const call& made, half_of fill, index n, in alpha, in a, index lda, in x, index incx, in beta, out y,
                   index incy) {
  return times_vector(request(made, "?hemv").fill(fill).size(n), n, alpha, a, lda, shape::triangle(n, fill), x, incx,
                      beta, y, incy);
}

inline status sbmv(const call& made, half_of fill, index n, index k, in alpha, in a, index lda, in x, index incx,
                   in beta, out y, index incy) {
  return times_vector(symmetric(made, "?sbmv", fill, n).depth(k), n, alpha, a, lda, shape::band(n, k, fill), x, incx,
                      beta, y, incy);
}

inline status spmv(const call& made, half_of fill, index n, in alpha, in a, in x, index incx, in beta, out y,
                   index incy) {
  request begun = symmetric(made, "?spmv", fill, n);
  return times_vector(begun, n, alpha, a, 1, shape::packed(n), x, incx, beta, y, incy);
}

inline status add_outer_product(request& begun, index m, index n, in alpha, in x, index incx, in y, index incy, out a,
                                index lda, shape form) {
  return begun.alpha(alpha).vector(input, x, m, incx).vector(input, y, n, incy).array(updated, a, lda, form).submit();
}

inline status ger(const call& made, index m, index n, in alpha, in x, index incx, in y, index incy, out a, index lda) {
  return add_outer_product(request(made, is_complex(made.type) ? "?geru" : "?ger").size(m).size(n), m, n, alpha, x,
                           incx, y, incy, a, lda, shape::general(m, n));
}

inline status gerc(const call& made, index m, index n, in alpha, in x, index incx, in y, index incy, out a, index lda) {
  return add_outer_product(request(made, "?gerc").size(m).size(n), m, n, alpha, x, incx, y, incy, a, lda,
                           shape::general(m, n));
}

inline status her2(const call& made, half_of fill, index n, in alpha, in x, index incx, in y, index incy, out a,
                   index lda) {
  return add_outer_product(request(made, "?her2").fill(fill).size(n), n, n, alpha, x, incx, y, incy, a, lda,
                           shape::triangle(n, fill));
}

inline status spr2(const call& made, half_of fill, index n, in alpha, in x, index incx, in y, index incy, out a) {
  request begun = symmetric(made, "?spr2", fill, n);
  return add_outer_product(begun, n, n, alpha, x, incx, y, incy, a, 1, shape::packed(n));
}

/// BLAS has this only for real types, so it is syr2k with one column.
inline status syr2(const call& made, half_of fill, index n, in alpha, in x, index incx, in y, index incy, out a,
                   index lda) {
  return request(made, "?syr2k")
      .fill(fill)
      .size(n)
      .alpha(alpha)
      .vector(input, x, n, incx)
      .vector(input, y, n, incy)
      .array(updated, a, lda, shape::triangle(n, fill))
      .submit([fill, n](arrays given, const fortran_call& /*routine*/) {
        if (is_zero(given[0])) return;
        const type of = given[0].type;
        const dense_matrix first(of, given[1], 1, n), second(of, given[2], 1, n);
        with_type(of, [&]<class T>(T /*zero*/) {
          const T one = 1;
          (fortran_call("?syr2k", of) << index{"LU"[fill]} << index{'T'} << n << index{1} << given[0].start << first
                                      << second << &one << given[3])
              .run();
        });
      });
}

inline status syr(const call& made, half_of fill, index n, in alpha, in x, index incx, out a, index lda) {
  return request(made, "?syr")
      .fill(fill)
      .size(n)
      .alpha(alpha)
      .vector(input, x, n, incx)
      .array(updated, a, lda, shape::triangle(n, fill))
      .submit();
}

inline status her(const call& made, half_of fill, index n, in alpha, in x, index incx, out a, index lda) {
  return request(made, "?her")
      .fill(fill)
      .size(n)
      .alpha(alpha, real_of(made.type))
      .vector(input, x, n, incx)
      .array(updated, a, lda, shape::triangle(n, fill))
      .submit();
}

inline status spr(const call& made, half_of fill, index n, in alpha, in x, index incx, out a) {
  return symmetric(made, "?spr", fill, n)
      .alpha(alpha, real_of(made.type))
      .vector(input, x, n, incx)
      .array(updated, a, 1, shape::packed(n))
      .submit();
}

// Each product with a triangle has a routine that solves, with the same parameters.

template <bool Solves>
status full_triangle(const call& made, half_of fill, operation op, diagonal_of diagonal, index n, in a, index lda,
                     out x, index incx) {
  return request(made, Solves ? "?trsv" : "?trmv")
      .fill(fill)
      .op(op)
      .diagonal(diagonal)
      .size(n)
      .array(input, a, lda, shape::triangle(n, fill, diagonal))
      .vector(updated, x, n, incx)
      .submit();
}

template <bool Solves>
status band_triangle(const call& made, half_of fill, operation op, diagonal_of diagonal, index n, index k, in a,
                     index lda, out x, index incx) {
  return request(made, Solves ? "?tbsv" : "?tbmv")
      .fill(fill)
      .op(op)
      .diagonal(diagonal)
      .size(n)
      .depth(k)
      .array(input, a, lda, shape::band(n, k, fill, diagonal))
      .vector(updated, x, n, incx)
      .submit();
}

template <bool Solves>
status packed_triangle(const call& made, half_of fill, operation op, diagonal_of diagonal, index n, in a, out x,
                       index incx) {
  return request(made, Solves ? "?tpsv" : "?tpmv")
      .fill(fill)
      .op(op)
      .diagonal(diagonal)
      .size(n)
      .array(input, a, 1, shape::packed(n))
      .vector(updated, x, n, incx)
      .submit();
}

constexpr auto trmv = full_triangle<false>, trsv = full_triangle<true>;
constexpr auto tbmv = band_triangle<false>, tbsv = band_triangle<true>;
constexpr auto tpmv = packed_triangle<false>, tpsv = packed_triangle<true>;

}  // namespace lockstep::detail::cpu::blas
