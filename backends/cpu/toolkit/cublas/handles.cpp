// The handles and their settings, the library's description of itself, and its copies.
#include <algorithm>
#include <optional>

#include <lockstep/cpu/cublas/lt_calls.h>
#include <lockstep/cpu/runtime_api.h>

#include "openblas.hpp"
#include "operands.hpp"

struct cublasLtContext {};

namespace {

namespace blas = lockstep::detail::cpu::blas;

template <class Handle>
cublasStatus_t create(Handle** handle) {
  if (handle == nullptr) return blas::invalid;
  if (cudaFree(nullptr) != cudaSuccess || !blas::load_openblas()) return CUBLAS_STATUS_NOT_INITIALIZED;
  *handle = new Handle;
  return blas::success;
}

template <class Handle>
cublasStatus_t destroy(const Handle* handle) {
  const cublasStatus_t status = handle == nullptr ? CUBLAS_STATUS_NOT_INITIALIZED : blas::success;
  delete handle;
  return status;
}

template <class T>
cublasStatus_t set(cublasHandle_t handle, T cublasContext::* setting, T value, bool is_valid) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (is_valid) handle->*setting = value;
  return is_valid ? blas::success : blas::invalid;
}

template <class T>
cublasStatus_t give(T* out, T value) {
  if (out != nullptr) *out = value;
  return out != nullptr ? blas::success : blas::invalid;
}

template <class T>
cublasStatus_t get(cublasHandle_t handle, T cublasContext::* setting, T* value) {
  return handle == nullptr ? CUBLAS_STATUS_NOT_INITIALIZED : give(value, handle->*setting);
}

struct status_text {
  cublasStatus_t status;
  const char *name, *words;
};

const status_text& text_of(cublasStatus_t status) {
#define LOCKSTEP_STATUS(name, words) {CUBLAS_STATUS_##name, "CUBLAS_STATUS_" #name, words}
  static constexpr status_text texts[] = {
      LOCKSTEP_STATUS(SUCCESS, "the call succeeded"),
      LOCKSTEP_STATUS(NOT_INITIALIZED, "there is no valid handle"),
      LOCKSTEP_STATUS(ALLOC_FAILED, "there is not enough memory"),
      LOCKSTEP_STATUS(INVALID_VALUE, "an argument is not valid"),
      LOCKSTEP_STATUS(ARCH_MISMATCH, "the device lacks a feature"),
      LOCKSTEP_STATUS(MAPPING_ERROR, "a copy to or from the device failed"),
      LOCKSTEP_STATUS(EXECUTION_FAILED, "the work could not be run"),
      LOCKSTEP_STATUS(INTERNAL_ERROR, "a call of the runtime failed"),
      LOCKSTEP_STATUS(NOT_SUPPORTED, "this use is not supported"),
      LOCKSTEP_STATUS(LICENSE_ERROR, "a licence is missing"),
      {{}, "unrecognized status", "unrecognized status"},
  };
#undef LOCKSTEP_STATUS
  return *std::ranges::find(std::begin(texts), std::end(texts) - 1, status, &status_text::status);
}

/// Columns of `rows` elements.
cublasStatus_t copy_columns(blas::index rows, blas::index columns, blas::index bytes, const void* from,
                            blas::index from_step, void* to, blas::index to_step, cudaMemcpyKind kind,
                            std::optional<cudaStream_t> stream = {}) {
  if (rows < 0 || std::min({bytes, from_step, to_step}) <= 0) return blas::invalid;
  if (columns < 0) return CUBLAS_STATUS_MAPPING_ERROR;
  const auto size = [&](blas::index count) { return static_cast<size_t>(count * bytes); };
  const auto height = static_cast<size_t>(columns);
  const cudaError_t status =
      stream ? cudaMemcpy2DAsync(to, size(to_step), from, size(from_step), size(rows), height, kind, *stream)
             : cudaMemcpy2D(to, size(to_step), from, size(from_step), size(rows), height, kind);
  return status == cudaSuccess ? blas::success : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

extern "C" {

cublasStatus_t cublasCreate_v2(cublasHandle_t* handle) { return create(handle); }
cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) { return create(handle); }
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) { return destroy(handle); }
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) { return destroy(handle); }

cublasStatus_t cublasGetVersion_v2(cublasHandle_t /*handle*/, int* version) { return give(version, CUBLAS_VERSION); }
size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
size_t cublasGetCudartVersion() { return CUDART_VERSION; }
size_t cublasLtGetCudartVersion() { return CUDART_VERSION; }

cublasStatus_t cublasGetProperty(libraryPropertyType which, int* value) {
  if (static_cast<unsigned>(which) > PATCH_LEVEL) return blas::invalid;
  return give(value, which == MAJOR_VERSION   ? CUBLAS_VER_MAJOR
                     : which == MINOR_VERSION ? CUBLAS_VER_MINOR
                                              : CUBLAS_VER_PATCH);
}
cublasStatus_t cublasLtGetProperty(libraryPropertyType which, int* value) { return cublasGetProperty(which, value); }

const char* cublasGetStatusName(cublasStatus_t status) { return text_of(status).name; }
const char* cublasLtGetStatusName(cublasStatus_t status) { return text_of(status).name; }
const char* cublasGetStatusString(cublasStatus_t status) { return text_of(status).words; }
const char* cublasLtGetStatusString(cublasStatus_t status) { return text_of(status).words; }

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void* /*workspace*/, size_t /*bytes*/) {
  return handle == nullptr ? CUBLAS_STATUS_NOT_INITIALIZED : blas::success;
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
  return set(handle, &cublasContext::stream, stream, true);
}
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t* stream) {
  return get(handle, &cublasContext::stream, stream);
}

cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode) {
  return set(handle, &cublasContext::pointer_mode, mode, static_cast<unsigned>(mode) <= CUBLAS_POINTER_MODE_DEVICE);
}
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t* mode) {
  return get(handle, &cublasContext::pointer_mode, mode);
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
  return set(handle, &cublasContext::atomics_mode, mode, static_cast<unsigned>(mode) <= CUBLAS_ATOMICS_ALLOWED);
}
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode) {
  return get(handle, &cublasContext::atomics_mode, mode);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  return set(handle, &cublasContext::math_mode, mode,
             static_cast<unsigned>(mode) < 2 * CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
}
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  return get(handle, &cublasContext::math_mode, mode);
}

cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count) {
  int device = 0, most = 0;
  if (cudaGetDevice(&device) == cudaSuccess) cudaDeviceGetAttribute(&most, cudaDevAttrMultiProcessorCount, device);
  return set(handle, &cublasContext::multiprocessors, count, count >= 0 && count <= most);
}
cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int* count) {
  return get(handle, &cublasContext::multiprocessors, count);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define LOCKSTEP_COPIES(W, I, name, kind)                                                                             \
  cublasStatus_t name##Vector##W(I n, I bytes, const void* from, I from_step, void* to, I to_step) {                  \
    return copy_columns(1, n, bytes, from, from_step, to, to_step, kind);                                             \
  }                                                                                                                   \
  cublasStatus_t name##VectorAsync##W(I n, I bytes, const void* from, I from_step, void* to, I to_step,               \
                                      cudaStream_t stream) {                                                          \
    return copy_columns(1, n, bytes, from, from_step, to, to_step, kind, stream);                                     \
  }                                                                                                                   \
  cublasStatus_t name##Matrix##W(I rows, I columns, I bytes, const void* from, I from_step, void* to, I to_step) {    \
    return copy_columns(rows, columns, bytes, from, from_step, to, to_step, kind);                                    \
  }                                                                                                                   \
  cublasStatus_t name##MatrixAsync##W(I rows, I columns, I bytes, const void* from, I from_step, void* to, I to_step, \
                                      cudaStream_t stream) {                                                          \
    return copy_columns(rows, columns, bytes, from, from_step, to, to_step, kind, stream);                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
LOCKSTEP_COPIES(, int, cublasSet, cudaMemcpyHostToDevice)
LOCKSTEP_COPIES(, int, cublasGet, cudaMemcpyDeviceToHost)
LOCKSTEP_COPIES(_64, int64_t, cublasSet, cudaMemcpyHostToDevice)
LOCKSTEP_COPIES(_64, int64_t, cublasGet, cudaMemcpyDeviceToHost)
#undef LOCKSTEP_COPIES

}  // extern "C"
