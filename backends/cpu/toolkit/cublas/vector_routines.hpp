// Level 1. A routine of one type is the routine of mixed types, with that type throughout.
#pragma once

#include "request.hpp"

namespace lockstep::detail::cpu::blas {

using type = cudaDataType;
using in = const void*;
using out = void*;
using arrays = std::span<const matrix>;
using enum role;

/// Starts a request on vectors of a type, whose `others` must be the same and whose `working` types its working type.
inline request on_vectors(call made, std::string_view routine, type stored, std::initializer_list<type> others,
                          std::initializer_list<type> working) {
  made.type = stored;
  request begun(made, routine);
  begun.require(bytes_of(stored) > 1 && stored != CUDA_R_32I, unsupported);
  for (const type each : others) begun.require(each == stored, unsupported);
  for (const type each : working) begun.require(each == working_type(stored), unsupported);
  return begun;
}

inline status axpy_ex(const call& made, index n, in alpha, type of_alpha, in x, type of_x, index incx, out y, type of_y,
                      index incy, type working) {
  return on_vectors(made, "?axpy", of_x, {of_y}, {of_alpha, working})
      .length(n)
      .alpha(alpha, working_type(of_x))
      .array(input, x, incx, shape::vector(n))
      .array(updated, y, incy, shape::vector(n))
      .submit();
}

/// Unlike BLAS's, it multiplies by zero too.
inline status scale(request begun, index n, in alpha, type of_alpha, out x, index incx) {
  return begun.length(n)
      .only_if(incx > 0)
      .value(alpha, of_alpha)
      .array(updated, x, incx, shape::vector(n))
      .submit([n](arrays given, const fortran_call& /*routine*/) {
        with_type(given[1].type, [&]<class T>(T zero) {
          using Real = decltype(std::real(zero));
          const auto by = [&](auto factor) {
            for (index i = 0; i < n; ++i) given[1].at<T>(0, i) *= factor;
          };
          is_complex(given[0].type) ? by(given[0].at<T>(0)) : by(given[0].at<Real>(0));
        });
      });
}

inline status scal_ex(const call& made, index n, in alpha, type of_alpha, out x, type of_x, index incx, type working) {
  return scale(on_vectors(made, "?scal", of_x, {}, {of_alpha, working}), n, alpha, working_type(of_x), x, incx);
}

inline status scal_by_real(const call& made, index n, in alpha, out x, index incx) {
  return scale(request(made, "?scal"), n, alpha, real_of(made.type), x, incx);
}

inline status copy_ex(const call& made, index n, in x, type of_x, index incx, out y, type of_y, index incy) {
  return on_vectors(made, "?copy", of_x, {of_y}, {})
      .length(n)
      .array(input, x, incx, shape::vector(n))
      .as_stored()
      .array(output, y, incy, shape::vector(n))
      .as_stored()
      .submit([n](arrays given, const fortran_call& routine) {
        bytes_of(given[0].type) == 2 ? convert(given[1], given[0], 1, n) : routine.run();
      });
}

inline status swap_ex(const call& made, index n, out x, type of_x, index incx, out y, type of_y, index incy) {
  return on_vectors(made, "?swap", of_x, {of_y}, {})
      .length(n)
      .array(updated, x, incx, shape::vector(n))
      .array(updated, y, incy, shape::vector(n))
      .submit();
}

/// The last array gets what the routine returns.
inline void keep_result(arrays given, const fortran_call& routine) {
  with_type(given.back().type, [&]<class T>(T /*zero*/) { given.back().at<T>(0) = routine.run<T>(); });
}

inline status dot_of(const call& made, std::string_view for_complex, index n, in x, type of_x, index incx, in y,
                     type of_y, index incy, out result, type of_result, type working) {
  n = std::max<index>(n, 0);
  return on_vectors(made, is_complex(of_x) ? for_complex : "?dot", of_x, {of_y, of_result}, {working})
      .number(n)
      .array(input, x, incx, shape::vector(n))
      .array(input, y, incy, shape::vector(n))
      .result(output, result, of_x)
      .submit(keep_result);
}

inline status dot_ex(const call& made, index n, in x, type of_x, index incx, in y, type of_y, index incy, out result,
                     type of_result, type working) {
  return dot_of(made, "?dotu", n, x, of_x, incx, y, of_y, incy, result, of_result, working);
}

inline status dotc_ex(const call& made, index n, in x, type of_x, index incx, in y, type of_y, index incy, out result,
                      type of_result, type working) {
  return dot_of(made, "?dotc", n, x, of_x, incx, y, of_y, incy, result, of_result, working);
}

/// Without elements or without a positive increment, the result is zero.
inline request& over_vector(request&& begun, index n, in x, index incx) {
  n = incx > 0 ? std::max<index>(n, 0) : 0;
  return begun.number(n).array(input, x, std::max<index>(incx, 1), shape::vector(n));
}

inline status nrm2_ex(const call& made, index n, in x, type of_x, index incx, out result, type of_result,
                      type working) {
  return over_vector(on_vectors(made, "%?nrm2", of_x, {}, {}), n, x, incx)
      .require(of_result == real_of(of_x) && working == working_type(of_result), unsupported)
      .result(output, result, real_of(of_x))
      .submit(keep_result);
}

inline status asum_ex(const call& made, index n, in x, type of_x, index incx, out result, type of_result,
                      type working) {
  return over_vector(on_vectors(made, "%?asum", of_x, {working}, {working}), n, x, incx)
      .require(of_result == real_of(of_x), unsupported)
      .result(output, result, real_of(of_x))
      .submit(keep_result);
}

template <class Index>
status find_extreme(const call& made, std::string_view routine, index n, in x, type of_x, index incx, Index* result) {
  return over_vector(on_vectors(made, routine, of_x, {}, {}), n, x, incx)
      .result(output, result, CUDA_R_8I, sizeof(Index))
      .as_stored()
      .submit([](arrays given, const fortran_call& search) { given[1].at<Index>(0) = search.run<int>(); });
}

template <class Index>
status amax_ex(const call& made, index n, in x, type of_x, index incx, Index* result) {
  return find_extreme(made, "i?amax", n, x, of_x, incx, result);
}

template <class Index>
status amin_ex(const call& made, index n, in x, type of_x, index incx, Index* result) {
  return find_extreme(made, "i?amin", n, x, of_x, incx, result);
}

inline status rotate(request begun, index n, out x, index incx, out y, index incy, in c, in s, type of_s) {
  return begun.length(n)
      .array(updated, x, incx, shape::vector(n))
      .array(updated, y, incy, shape::vector(n))
      .value(c, real_of(of_s))
      .value(s, of_s)
      .submit();
}

inline status rot_ex(const call& made, index n, out x, type of_x, index incx, out y, type of_y, index incy, in c, in s,
                     type of_s, type working) {
  const bool by_real = of_s == real_of(of_x);
  return rotate(on_vectors(made, by_real ? "?%rot" : "?rot", of_x, {of_y, by_real ? of_x : of_s}, {working}), n, x,
                incx, y, incy, c, s, by_real ? of_s : of_x);
}

inline status rot_by_real(const call& made, index n, out x, index incx, out y, index incy, in c, in s) {
  return rot_ex(made, n, x, made.type, incx, y, made.type, incy, c, s, real_of(made.type), made.type);
}

inline status rot(const call& made, index n, out x, index incx, out y, index incy, in c, in s) {
  return rot_ex(made, n, x, made.type, incx, y, made.type, incy, c, s, made.type, made.type);
}

inline status axpy(const call& made, index n, in alpha, in x, index incx, out y, index incy) {
  return axpy_ex(made, n, alpha, made.type, x, made.type, incx, y, made.type, incy, made.type);
}
inline status scal(const call& made, index n, in alpha, out x, index incx) {
  return scal_ex(made, n, alpha, made.type, x, made.type, incx, made.type);
}
inline status copy(const call& made, index n, in x, index incx, out y, index incy) {
  return copy_ex(made, n, x, made.type, incx, y, made.type, incy);
}
inline status swap(const call& made, index n, out x, index incx, out y, index incy) {
  return swap_ex(made, n, x, made.type, incx, y, made.type, incy);
}
inline status dot(const call& made, index n, in x, index incx, in y, index incy, out result) {
  return dot_ex(made, n, x, made.type, incx, y, made.type, incy, result, made.type, made.type);
}
inline status dotc(const call& made, index n, in x, index incx, in y, index incy, out result) {
  return dotc_ex(made, n, x, made.type, incx, y, made.type, incy, result, made.type, made.type);
}
inline status nrm2(const call& made, index n, in x, index incx, out result) {
  return nrm2_ex(made, n, x, made.type, incx, result, real_of(made.type), real_of(made.type));
}
inline status asum(const call& made, index n, in x, index incx, out result) {
  return asum_ex(made, n, x, made.type, incx, result, real_of(made.type), made.type);
}
template <class Index>
status amax(const call& made, index n, in x, index incx, Index* result) {
  return amax_ex(made, n, x, made.type, incx, result);
}
template <class Index>
status amin(const call& made, index n, in x, index incx, Index* result) {
  return amin_ex(made, n, x, made.type, incx, result);
}

inline status rotm(const call& made, index n, out x, index incx, out y, index incy, in parameters) {
  return request(made, "?rotm")
      .length(n)
      .array(updated, x, incx, shape::vector(n))
      .array(updated, y, incy, shape::vector(n))
      .value(parameters, made.type, 5)
      .submit();
}

inline status rotg(const call& made, out a, out b, out c, out s) {
  return request(made, "?rotg")
      .result(updated, a, made.type)
      .result(updated, b, made.type)
      .result(output, c, real_of(made.type))
      .result(output, s, made.type)
      .submit();
}

inline status rotmg(const call& made, out d1, out d2, out x1, in y1, out parameters) {
  return request(made, "?rotmg")
      .result(updated, d1, made.type)
      .result(updated, d2, made.type)
      .result(updated, x1, made.type)
      .value(y1, made.type)
      .result(output, parameters, made.type, 5)
      .submit();
}

}  // namespace lockstep::detail::cpu::blas
