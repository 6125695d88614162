#include "operands.hpp"

#include <cstdio>
#include <cstring>
#include <utility>

namespace lockstep::detail::cpu::blas {

status submit(const char* name, cudaStream_t stream, library_work work) {
  return submit_library_work(stream, name, std::move(work)) == cudaSuccess ? success : CUBLAS_STATUS_EXECUTION_FAILED;
}

status lack(const char* name, const char* what) {
  std::fprintf(stderr, "lockstep: the call '%s' with %s is not supported on the CPU\n", name, what);
  return unsupported;
}

scalar::scalar(const void* address, cudaDataType type, cublasPointerMode_t mode, index count)
    : type_(type), count_(address != nullptr ? count : 0) {
  if (mode == CUBLAS_POINTER_MODE_DEVICE)
    on_device_ = address;
  else if (address != nullptr)
    std::memcpy(copy_.data(), address, static_cast<std::size_t>(count * bytes_of(type)));
}

dense_matrix scalar::read(const library_run& run, cudaDataType as) const {
  const matrix stored = matrix_at(on_device_ != nullptr ? on_device_ : copy_.data(), type_);
  if (on_device_ != nullptr) use(run, stored, 1, 1, false);  // Which others count may depend on the first.
  return {as, stored, count_, 1};
}

bool is_zero(matrix value) {
  bool zero = false;
  with_type(value.type, [&]<class T>(T nothing) { zero = value.at<T>(0) == nothing; });
  return zero;
}

matrix matrices::operator[](index number) const {
  return has_table ? matrix_at(first.at<void*>(number), first.type, first.ld) : first.from(number * stride, 0);
}

matrix matrices::locate(const library_run& run, index number) const {
  if (has_table) run.use({&first.at<void*>(number), sizeof(void*), 1, 0, false});
  return (*this)[number];
}

void use(const library_run& run, matrix whole, index rows, index columns, bool writes) {
  if (whole.ld == rows) rows *= std::exchange(columns, 1);
  if (whole.ld == 0) columns = std::min<index>(columns, 1);
  const auto bytes = [&](index count) { return static_cast<std::size_t>(count * bytes_of(whole.type)); };
  run.use({whole.start, bytes(rows), static_cast<std::size_t>(columns), bytes(std::abs(whole.ld)), writes});
}

}  // namespace lockstep::detail::cpu::blas
