// cuBLAS's routines beyond BLAS: sums and scalings of matrices, packing, and batches of LU factorisations.
#pragma once

#include <numeric>

#include "matrix_routines.hpp"

namespace lockstep::detail::cpu::blas {

/// An element of op(A).
template <class T>
T element_of(matrix a, operation op, index row, index column) {
  return op == CUBLAS_OP_N   ? a.at<T>(row, column)
         : op == CUBLAS_OP_T ? a.at<T>(column, row)
                             : conjugate(a.at<T>(column, row));
}

/// C = alpha op(A) + beta op(B). In squares, for the sake of transposes.
inline void add_matrices(matrix alpha, matrix a, operation op_a, matrix beta, matrix b, operation op_b, matrix c,
                         index m, index n) {
  with_type(c.type, [&]<class T>(T zero) {
    constexpr index side = 32;
    const T first = alpha.at<T>(0), second = beta.at<T>(0);
    for (index left = 0; left < n; left += side) {
      for (index top = 0; top < m; top += side) {
        for (index column = left; column < std::min(n, left + side); ++column) {
          for (index row = top; row < std::min(m, top + side); ++row)
            c.at<T>(row, column) = (first == zero ? zero : first * element_of<T>(a, op_a, row, column)) +
                                   (second == zero ? zero : second * element_of<T>(b, op_b, row, column));
        }
      }
    }
  });
}

inline status geam(const call& made, operation op_a, operation op_b, index m, index n, in alpha, in a, index lda,
                   in beta, in b, index ldb, out c, index ldc) {
  const auto may_share = [&](in other, operation op, index ld) {
    return other != c || (op == CUBLAS_OP_N && ld == ldc);
  };
  return request(made, "")
      .op(op_a)
      .op(op_b)
      .size(m)
      .size(n)
      .require(may_share(a, op_a, lda) && may_share(b, op_b, ldb))
      .alpha(alpha)
      .array(input, a, lda, shape::general(m, n, op_a))
      .beta(beta)
      .array(addend, b, ldb, shape::general(m, n, op_b))
      .array(output, c, ldc, shape::general(m, n))
      .submit([=](arrays given, const fortran_call& /*routine*/) {
        add_matrices(given[0], given[1], op_a, given[2], given[3], op_b, given[4], m, n);
      });
}

inline status dgmm(const call& made, side_of side, index m, index n, in a, index lda, in x, index incx, out c,
                   index ldc) {
  const bool left = side == CUBLAS_SIDE_LEFT;
  return request(made, "")
      .side(side)
      .size(m)
      .size(n)
      .array(input, a, lda, shape::general(m, n))
      .array(input, x, incx, shape::vector(left ? m : n))
      .array(output, c, ldc, shape::general(m, n))
      .submit([=](arrays given, const fortran_call& /*routine*/) {
        with_type(given[0].type, [&]<class T>(T /*zero*/) {
          for (index column = 0; column < n; ++column) {
            for (index row = 0; row < m; ++row)
              given[2].at<T>(row, column) = given[0].at<T>(row, column) * given[1].at<T>(0, left ? row : column);
          }
        });
      });
}

/// For a routine of LAPACK whose last argument is a status that cannot be bad.
inline void ignore_info(arrays /*given*/, const fortran_call& begun) {
  fortran_call routine = begun;  // Its numbers stay where they are.
  int info = 0;
  (routine << &info).run();
}

inline status tpttr(const call& made, half_of fill, index n, in packed, out a, index lda) {
  return request(made, "?tpttr")
      .fill(fill)
      .size(n)
      .array(input, packed, 1, shape::packed(n))
      .array(output, a, lda, shape::triangle(n, fill))
      .submit(ignore_info);
}

inline status trttp(const call& made, half_of fill, index n, in a, index lda, out packed) {
  return request(made, "?trttp")
      .fill(fill)
      .size(n)
      .array(input, a, lda, shape::triangle(n, fill))
      .array(output, packed, 1, shape::packed(n))
      .submit(ignore_info);
}

// LU. Without pivots, rows stay in their order.

inline request& integers(request& begun, role use, in all, index each) {
  return begun
      .array(use, {all, CUDA_R_32I, 1, all != nullptr ? each : 0},
             {shape::storage::packed, 1, all != nullptr ? each : 0})
      .as_stored();
}

inline std::vector<int> order_of_rows(matrix pivots, index n) {
  std::vector<int> order(static_cast<std::size_t>(n));
  pivots.start != nullptr ? void(std::copy_n(&pivots.at<int>(0), n, order.begin()))
                          : std::iota(order.begin(), order.end(), 1);
  return order;
}

/// Returns the first column without a pivot, from 1, or else 0.
inline int factorise(matrix a, index n, int* pivots) {
  int info = 0;
  if (pivots != nullptr) (fortran_call("?getrf", a.type) << n << n << a << pivots << &info).run();
  with_type(a.type, [&]<class T>(T zero) {
    const T minus_one = -1;
    for (index k = 0; pivots == nullptr && k < n; ++k) {
      if (a.at<T>(k, k) == zero && info == 0) info = static_cast<int>(k + 1);
      for (index row = k + 1; row < n && a.at<T>(k, k) != zero; ++row) a.at<T>(row, k) /= a.at<T>(k, k);
      (fortran_call(is_complex(a.type) ? "?geru" : "?ger", a.type)
       << n - k - 1 << n - k - 1 << &minus_one << a.from(k + 1, k).start << index{1} << a.from(k, k + 1)
       << a.from(k + 1, k + 1))
          .run();
    }
  });
  return info;
}

inline int invert_factors(matrix factors, index n, const std::vector<int>& order) {
  const dense_matrix room(factors.type, n, 1);
  int info = 0;
  (fortran_call("?getri", factors.type) << n << factors << order.data() << room << &info).run();
  return info;
}

inline request on_squares(const call& made, index n, role use, in a, index lda, index count) {
  return request(made, "")
      .size(n)
      .array(use, matrices(a, made.type, lda).by_table(), shape::general(n, n))
      .batch(count);
}

inline void set_info(matrix place, int info) {
  if (place.start != nullptr) place.at<int>(0) = info;
}

inline status getrf_batched(const call& made, index n, in a, index lda, out pivots, out infos, index count) {
  request begun = on_squares(made, n, updated, a, lda, count);
  return integers(integers(begun, output, pivots, n), output, infos, 1)
      .submit([n](arrays given, const fortran_call& /*routine*/) {
        set_info(given[2], factorise(given[0], n, reinterpret_cast<int*>(given[1].start)));
      });
}

inline status getrs_batched(const call& made, operation op, index n, index columns, in a, index lda, in pivots, in b,
                            index ldb, int* info, index count) {
  // The place of the first argument that is wrong, negated.
  if (info != nullptr)
    *info = static_cast<unsigned>(op) > CUBLAS_OP_C ? -1
            : n < 0                                 ? -2
            : columns < 0                           ? -3
            : lda < n                               ? -5
            : ldb < n                               ? -8
                                                    : 0;
  request begun = on_squares(made, n, input, a, lda, std::max<index>(count, 1));
  return integers(begun, input, pivots, n)
      .op(op)
      .size(columns)
      .array(updated, matrices(b, made.type, ldb).by_table(), shape::general(n, columns))
      .require(count > 0, CUBLAS_STATUS_EXECUTION_FAILED)
      .submit([=](arrays given, const fortran_call& /*routine*/) {
        const std::vector<int> order = order_of_rows(given[1], n);
        ignore_info(given, fortran_call("?getrs", given[0].type)
                               << index{"NTC"[op]} << n << columns << given[0] << order.data() << given[2]);
      });
}

inline status getri_batched(const call& made, index n, in a, index lda, in pivots, in c, index ldc, out infos,
                            index count) {
  request begun = on_squares(made, n, input, a, lda, count)
                      .array(output, matrices(c, made.type, ldc).by_table(), shape::general(n, n));
  return integers(integers(begun, input, pivots, n), output, infos, 1)
      .submit([n](arrays given, const fortran_call& /*routine*/) {
        convert(given[1], given[0], n, n);
        set_info(given[3], invert_factors(given[1], n, order_of_rows(given[2], n)));
      });
}

inline status matinv_batched(const call& made, index n, in a, index lda, in c, index ldc, out infos, index count) {
  request begun = on_squares(made, n, input, a, lda, count)
                      .array(output, matrices(c, made.type, ldc).by_table(), shape::general(n, n));
  return integers(begun.require(n <= 32), output, infos, 1).submit([n](arrays given, const fortran_call& /*routine*/) {
    std::vector<int> order(static_cast<std::size_t>(n));
    convert(given[1], given[0], n, n);
    factorise(given[1], n, order.data());
    set_info(given[2], invert_factors(given[1], n, order));
  });
}

}  // namespace lockstep::detail::cpu::blas
