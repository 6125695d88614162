// Thrust over buffers: on its CUDA system under a CUDA compiler, and on its OpenMP system as host loops.
#pragma once

#include <lockstep/kernel/buffer.hpp>
#include <lockstep/kernel/dialect.hpp>

#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>

namespace lockstep {

// A buffer's ends, as iterators that send a Thrust algorithm to the device.

template <class T>
thrust::device_ptr<T> device_begin(buffer<T>& values) {
  return thrust::device_ptr<T>(values.data());
}

template <class T>
thrust::device_ptr<const T> device_begin(const buffer<T>& values) {
  return thrust::device_ptr<const T>(values.data());
}

template <class Buffer>
auto device_end(Buffer& values) -> decltype(device_begin(values)) {
  return device_begin(values) + static_cast<std::ptrdiff_t>(values.size());
}

/// The execution policy that runs a Thrust algorithm in `stream`.
inline auto thrust_on(stream_view stream, const std::source_location& where = std::source_location::current()) {
  [[maybe_unused]] auto* const handle = static_cast<cudaStream_t>(stream.handle(detail::this_backend, where));
#ifdef __CUDACC__
  return thrust::cuda::par.on(handle);
#else
  static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP, "define THRUST_DEVICE_SYSTEM_OMP as Thrust's system");
  return thrust::device;
#endif
}

}  // namespace lockstep
