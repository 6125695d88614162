// assert, malloc and clock for kernels. The sources of host loops send all their calls here.
#undef NDEBUG  // For the declaration of __assert_fail.
#include <cassert>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include <lockstep/cpu/barrier.hpp>
#include <lockstep/cpu/unsupported.hpp>

#include "api/device_state.hpp"
#include "memory/allocations.hpp"
#include "programs/launch.hpp"
#include "scheduler/block_scheduler.hpp"
#include "scheduler/watcher.hpp"

using namespace lockstep::detail::cpu;

long long lockstep::detail::cpu::step::clock() {
  const unwatched runtime;
  if (in_kernel()) spin(poll_kind::clock);
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void lockstep::detail::cpu::reach_lacking(const char* words) {
  if (in_kernel()) fail_with(cudaErrorNotSupported, words);
  std::fprintf(stderr, "lockstep: %s\n", words);
  report(cudaErrorNotSupported);
}

inline namespace lockstep_cpu {

void* __nv_aligned_device_malloc(size_t bytes, size_t alignment) {
  const unwatched runtime;
  void* memory = nullptr;
  allocate(&memory, bytes, allocation_kind::kernel_heap, 0, kernel_heap(),
           std::max(alignment, alignof(std::max_align_t)));
  return memory;
}

}  // namespace lockstep_cpu

extern "C" {

[[noreturn]] void lockstep_detail_assert_fail(const char* expression, const char* file, unsigned line,
                                              const char* function) {
  if (!in_kernel()) __assert_fail(expression, file, line, function);
  std::fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file, line,
               function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z, expression);
  fault(cudaErrorAssert);
}

void* lockstep_detail_malloc(size_t bytes) {
  return in_kernel() ? __nv_aligned_device_malloc(bytes, 1) : std::malloc(bytes);
}

/// Compilers make this of a malloc and a memset.
void* lockstep_detail_calloc(size_t count, size_t size) {
  if (!in_kernel()) return std::calloc(count, size);
  size_t bytes = 0;
  void* const memory = __builtin_mul_overflow(count, size, &bytes) ? nullptr : __nv_aligned_device_malloc(bytes, 1);
  return memory != nullptr ? __builtin_memset(memory, 0, bytes) : nullptr;
}

void lockstep_detail_free(void* memory) {
  const unwatched runtime;
  if (in_kernel() && release(memory, {allocation_kind::kernel_heap})) return;
  if (running_launch() == nullptr) return std::free(memory);  // In host loops, it may come from `new`.
  if (memory != nullptr) refuse_free(memory);
}

std::clock_t lockstep_detail_clock() { return in_kernel() ? clock64() : std::clock(); }

}  // extern "C"
