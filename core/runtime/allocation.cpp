#include <cuda_runtime_api.h>

#include <string>

#include <lockstep/runtime/allocation.hpp>

namespace lockstep::detail {

// NOLINTNEXTLINE(bugprone-exception-escape): a backend that gave memory is there
void release_memory::operator()(void* memory) const noexcept {
  // This fails only after a kernel's fault, which is sticky and so is not lost, or while the process exits.
  api_of(owner).release(memory, kind);
}

allocation allocate(backend b, memory_kind kind, std::size_t count, std::size_t size,
                    const std::source_location& where) {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes)) {
    check(b, cudaErrorMemoryAllocation,
          "allocating " + std::to_string(count) + " elements of " + std::to_string(size) + " bytes", where);
  }
  void* memory = nullptr;
  if (const int status = bytes == 0 ? cudaSuccess : api_of(b).allocate(&memory, bytes, kind); status != cudaSuccess) {
    check(b, status, "allocating " + std::to_string(bytes) + " bytes", where);
  }
  return {memory, {b, kind}};
}

bool reaches(backend b, const void* memory) {
  if (memory == nullptr || b == backend::cpu) return memory != nullptr;
  void* address = nullptr;
  check(b, api_of(b).device_address(memory, &address), "asking about a pointer", std::source_location::current());
  return address == memory;
}

}  // namespace lockstep::detail
