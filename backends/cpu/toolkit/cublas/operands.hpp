// What a routine is given: its handle, its scalars and its arrays, and which of their memory it touches.
#pragma once

#include <array>

#include "numbers.hpp"
#include "streams/library_work.hpp"

struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
  // These are only remembered.
  cublasAtomicsMode_t atomics_mode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t math_mode = CUBLAS_DEFAULT_MATH;
  int multiprocessors = 0;
};

namespace lockstep::detail::cpu::blas {

using status = cublasStatus_t;
constexpr status success = CUBLAS_STATUS_SUCCESS, invalid = CUBLAS_STATUS_INVALID_VALUE,
                 unsupported = CUBLAS_STATUS_NOT_SUPPORTED;

/// A routine's first parameter.
struct call {
  const char* name;
  cublasContext handle;
  cudaDataType type;
};

status submit(const char* name, cudaStream_t stream, library_work work);

/// For what a GPU's cuBLAS does, and this does not.
status lack(const char* name, const char* what);

/// A few numbers. The host's are copied during the call, and the device's read by the work.
class scalar {
 public:
  scalar() = default;
  scalar(const void* address, cudaDataType type, cublasPointerMode_t mode, index count = 1);

  [[nodiscard]] bool is_missing() const { return count_ == 0; }
  /// In the type that works on its own, or in `as`.
  [[nodiscard]] dense_matrix read(const library_run& run) const { return read(run, working_type(type_)); }
  [[nodiscard]] dense_matrix read(const library_run& run, cudaDataType as) const;

 private:
  const void* on_device_ = nullptr;
  alignas(16) std::array<std::byte, 5 * sizeof(double)> copy_{};
  cudaDataType type_ = CUDA_R_32F;
  index count_ = 0;
};

bool is_zero(matrix value);

/// The matrices of a batch: at a stride, or where a table in device memory says.
struct matrices {
  matrices(const void* start, cudaDataType type, index ld, index batch_stride = 0)
      : first(matrix_at(start, type, ld)), stride(batch_stride) {}

  [[nodiscard]] matrices by_table() const {
    matrices made = *this;
    made.has_table = true;
    return made;
  }

  /// Each must have been `locate`d first.
  [[nodiscard]] matrix operator[](index number) const;
  [[nodiscard]] matrix locate(const library_run& run, index number) const;

  matrix first;
  index stride;
  bool has_table = false;
};

/// Names a whole matrix to the run.
void use(const library_run& run, matrix whole, index rows, index columns, bool writes);

}  // namespace lockstep::detail::cpu::blas
