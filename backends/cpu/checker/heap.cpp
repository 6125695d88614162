// `new` and `delete` for checked sources. In a kernel they draw on the kernels' heap, whose bounds the checker knows.
#include <new>

#include "scheduler/watcher.hpp"

inline namespace lockstep_cpu {
void* __nv_aligned_device_malloc(size_t bytes, size_t alignment);  // Its header would rename `malloc` here.
}

using lockstep::detail::cpu::watched_thread;

extern "C" {

void lockstep_detail_free(void* memory);

void* lockstep_detail_aligned_new(std::size_t bytes, std::align_val_t alignment) {
  if (watched_thread == nullptr) return operator new(bytes, alignment);
  return __nv_aligned_device_malloc(bytes + (bytes == 0 ? 1 : 0), static_cast<std::size_t>(alignment));
}

void* lockstep_detail_new(std::size_t bytes) {
  return watched_thread == nullptr ? operator new(bytes) : lockstep_detail_aligned_new(bytes, std::align_val_t{1});
}

void* lockstep_detail_new_or_null(std::size_t bytes) {
  return watched_thread == nullptr ? operator new(bytes, std::nothrow) : lockstep_detail_new(bytes);
}

void lockstep_detail_delete(void* memory) {
  watched_thread == nullptr ? operator delete(memory) : lockstep_detail_free(memory);
}

void lockstep_detail_aligned_delete(void* memory, std::align_val_t alignment) {
  watched_thread == nullptr ? operator delete(memory, alignment) : lockstep_detail_free(memory);
}

void lockstep_detail_sized_aligned_delete(void* memory, std::size_t /*bytes*/, std::align_val_t alignment) {
  lockstep_detail_aligned_delete(memory, alignment);
}

}  // extern "C"
