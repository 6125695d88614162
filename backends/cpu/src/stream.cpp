// Streams. Work runs when it is submitted, which is one of the orders that a GPU may choose.
#include <lockstep/cpu/runtime_api.hpp>

#include "status.hpp"

struct CUstream_st {};

using lockstep::detail::cpu::runtime_call;

inline namespace lockstep_cpu {

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return runtime_call([&] {
    if (stream == nullptr) return cudaErrorInvalidValue;
    *stream = new CUstream_st;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  delete stream;
  return runtime_call([] { return cudaSuccess; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) {
  return runtime_call([] { return cudaSuccess; });
}

}  // namespace lockstep_cpu
