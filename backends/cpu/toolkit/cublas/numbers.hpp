// The types of elements, and conversions between those that are stored and the four that OpenBLAS has.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <lockstep/cpu/cublas/types.h>

namespace lockstep::detail::cpu::blas {

using index = std::int64_t;

/// 0 for a type that no routine takes.
index bytes_of(cudaDataType type);
inline bool is_complex(cudaDataType type) { return type == CUDA_C_32F || type == CUDA_C_64F; }
inline bool is_fp8(cudaDataType type) { return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2; }
inline cudaDataType real_of(cudaDataType type) {
  return type == CUDA_C_32F ? CUDA_R_32F : type == CUDA_C_64F ? CUDA_R_64F : type;
}

/// The type in which sums of `type` are made. A double holds those of integers exactly.
cudaDataType working_type(cudaDataType type);

/// Calls `each` with a zero of a working type.
template <class Each>
void with_type(cudaDataType type, Each each) {
  if (type == CUDA_R_32F) return each(float{});
  if (type == CUDA_R_64F) return each(double{});
  type == CUDA_C_32F ? each(std::complex<float>{}) : each(std::complex<double>{});
}

template <class T>
T conjugate(T x) {
  if constexpr (std::is_floating_point_v<T>)
    return x;
  else
    return std::conj(x);
}

/// Columns, each `ld` elements after the last. A vector is one row.
struct matrix {
  std::byte* start;
  cudaDataType type;
  index ld;

  [[nodiscard]] matrix from(index row, index column) const {
    return {start + (row + column * ld) * bytes_of(type), type, ld};
  }

  template <class T>
  [[nodiscard]] T& at(index row, index column = 0) const {
    return reinterpret_cast<T*>(start)[row + column * ld];
  }
};

inline matrix matrix_at(const void* start, cudaDataType type, index ld = 1) {
  return {static_cast<std::byte*>(const_cast<void*>(start)), type, ld};
}

/// Rounds to the nearest. Bytes saturate, and integers of 32 bits wrap.
void convert(matrix to, matrix from, index rows, index columns);

/// A matrix with memory of its own.
class dense_matrix {
 public:
  dense_matrix() = default;
  dense_matrix(cudaDataType type, index rows, index columns)
      : bytes_(static_cast<std::size_t>(rows * columns * bytes_of(type))), type_(type), rows_(rows) {}
  dense_matrix(cudaDataType type, matrix source, index rows, index columns) : dense_matrix(type, rows, columns) {
    convert(*this, source, rows, columns);
  }

  operator matrix() const { return matrix_at(bytes_.data(), type_, std::max<index>(rows_, 1)); }

 private:
  std::vector<std::byte> bytes_;
  cudaDataType type_ = CUDA_R_32F;
  index rows_ = 0;
};

}  // namespace lockstep::detail::cpu::blas
