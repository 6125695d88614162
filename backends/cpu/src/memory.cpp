// Allocation, copies and sets. All memory is the host's.
#include <cstdlib>
#include <cstring>

#include <lockstep/cpu/runtime_api.hpp>

#include "status.hpp"

using lockstep::detail::cpu::runtime_call;

inline namespace lockstep_cpu {

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  return runtime_call([&] {
    if (memory == nullptr) return cudaErrorInvalidValue;
    *memory = nullptr;
    constexpr size_t address_space = size_t{1} << 39;
    if (bytes > address_space) return cudaErrorMemoryAllocation;
    return bytes == 0 || posix_memalign(memory, 256, bytes) == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
  });
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) { return cudaMalloc(memory, bytes); }

cudaError_t cudaFree(void* memory) {
  std::free(memory);
  return runtime_call([] { return cudaSuccess; });
}

cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind /*kind*/,
                            cudaStream_t /*stream*/) {
  return runtime_call([&] {
    if (bytes == 0) return cudaSuccess;
    if (to == nullptr || from == nullptr) return cudaErrorInvalidValue;
    std::memmove(to, from, bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t /*stream*/) {
  return runtime_call([&] {
    if (bytes == 0) return cudaSuccess;
    if (memory == nullptr) return cudaErrorInvalidValue;
    std::memset(memory, value, bytes);
    return cudaSuccess;
  });
}

}  // namespace lockstep_cpu
