#include "numbers.hpp"

#include <algorithm>
#include <cstring>

#include <cuda_fp8.h>
#include <lockstep/cpu/arithmetic/small_float.hpp>

namespace lockstep::detail::cpu::blas {
namespace {

template <class To, class From, class Change>
void change_each(matrix to, matrix from, index rows, index columns, Change change) {
  for (index column = 0; column < columns; ++column) {
    const From* const first = &from.at<From>(0, column);
    std::transform(first, first + rows, &to.at<To>(0, column), change);
  }
}

__nv_fp8_interpretation_t fp8_kind(cudaDataType type) { return type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2; }

template <class Real>
void widen_to(matrix to, matrix from, index rows, index columns) {
  using half = unsigned short;
  switch (from.type) {
    case CUDA_R_16F:
      return change_each<Real, half>(to, from, rows, columns, [](half x) { return widen<10>(x); });
    case CUDA_R_16BF:
      return change_each<Real, half>(to, from, rows, columns, [](half x) { return widen<7>(x); });
    case CUDA_R_8I:
      return change_each<Real, std::int8_t>(to, from, rows, columns,
                                            [](std::int8_t x) { return static_cast<Real>(x); });
    case CUDA_R_32I:
      return change_each<Real, int>(to, from, rows, columns, [](int x) { return static_cast<Real>(x); });
    case CUDA_R_32F:
      return change_each<Real, float>(to, from, rows, columns, [](float x) { return x; });
    default:
      return change_each<Real, std::uint8_t>(to, from, rows, columns, [&](std::uint8_t x) {
        return widen<10>(__nv_cvt_fp8_to_halfraw(x, fp8_kind(from.type)).x);
      });
  }
}

template <class Real>
void narrow_from(matrix to, matrix from, index rows, index columns) {
  using half = unsigned short;
  switch (to.type) {
    case CUDA_R_16F:
      return change_each<half, Real>(to, from, rows, columns, [](Real x) { return narrow<10>(x); });
    case CUDA_R_16BF:
      return change_each<half, Real>(to, from, rows, columns, [](Real x) { return narrow<7>(x); });
    case CUDA_R_8I:
      return change_each<std::int8_t, Real>(to, from, rows, columns,
                                            [](Real x) { return to_integer<std::int8_t>(x, rounding::nearest); });
    case CUDA_R_32I:
      return change_each<int, Real>(to, from, rows, columns,
                                    [](Real x) { return static_cast<int>(to_integer<index>(x, rounding::nearest)); });
    default:
      return change_each<std::uint8_t, Real>(to, from, rows, columns, [&](Real x) {
        return __nv_cvt_double_to_fp8(x, __NV_SATFINITE, fp8_kind(to.type));
      });
  }
}

}  // namespace

index bytes_of(cudaDataType type) {
  if (type == CUDA_R_8I || is_fp8(type)) return 1;
  if (type == CUDA_R_16F || type == CUDA_R_16BF) return 2;
  if (type == CUDA_R_32F || type == CUDA_R_32I) return 4;
  return type == CUDA_R_64F || type == CUDA_C_32F ? 8 : type == CUDA_C_64F ? 16 : 0;
}

cudaDataType working_type(cudaDataType type) {
  return is_complex(type) ? type : type == CUDA_R_64F || type == CUDA_R_32I ? CUDA_R_64F : CUDA_R_32F;
}

void convert(matrix to, matrix from, index rows, index columns) {
  if (rows == 0) return;
  if (to.type == from.type) {
    for (index column = 0; column < columns; ++column)
      std::memmove(to.from(0, column).start, from.from(0, column).start,
                   static_cast<std::size_t>(rows * bytes_of(to.type)));
  } else if (to.type == CUDA_R_32F && from.type == CUDA_R_64F) {
    change_each<float, double>(to, from, rows, columns, [](double x) { return static_cast<float>(x); });
  } else if (to.type == working_type(to.type)) {
    (to.type == CUDA_R_32F ? widen_to<float> : widen_to<double>)(to, from, rows, columns);
  } else {
    (from.type == CUDA_R_32F ? narrow_from<float> : narrow_from<double>)(to, from, rows, columns);
  }
}

}  // namespace lockstep::detail::cpu::blas
