#include "sharing.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <cstring>

#include <lockstep/cpu/api/sharing.h>
#include <lockstep/cpu/unsupported.hpp>

#include "allocations.hpp"
#include "scheduler/sanitizer.hpp"
#include "scheduler/watcher.hpp"
#include "streams/stream.hpp"
#include "system.hpp"

namespace lockstep::detail::cpu {
namespace {

struct pages {
  pages(std::uintptr_t start, std::size_t used)
      : offset(static_cast<off_t>(start / page_bytes * page_bytes)),
        bytes((start % page_bytes + used + page_bytes - 1) / page_bytes * page_bytes) {}
  pages(const void* start, std::size_t used) : pages(std::bit_cast<std::uintptr_t>(start), used) {}

  [[nodiscard]] std::byte* first() const { return std::bit_cast<std::byte*>(offset); }

  off_t offset;
  std::size_t bytes;
};

int shared_file() {
  static const int descriptor = memfd_create("lockstep-shared", MFD_CLOEXEC);
  return descriptor;
}

}  // namespace

cudaError_t share_pages(void* start, std::size_t bytes, shared_range& made) {
  const pages own(start, bytes);
  for (ssize_t done = 0, step = 0; static_cast<std::size_t>(done) < own.bytes; done += step) {
    step = pwrite(shared_file(), own.first() + done, own.bytes - done, own.offset + done);
    if (step <= 0) return cudaErrorMemoryAllocation;
  }
  if (mmap(own.first(), own.bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, shared_file(), own.offset) ==
      MAP_FAILED)
    return cudaErrorMapBufferObjectFailed;
  made = {getpid(), shared_file(), std::bit_cast<std::uintptr_t>(start), bytes};
  return cudaSuccess;
}

void unshare_pages(void* start, std::size_t bytes) {
  const pages own(start, bytes);
  if (mmap(own.first(), own.bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) !=
      MAP_FAILED)
    fallocate(shared_file(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, own.offset, static_cast<off_t>(own.bytes));
}

cudaError_t map_shared(const shared_range& range, void*& start) {
  if (range.process == getpid()) return cudaErrorDeviceUninitialized;
  const std::string path = "/proc/" + std::to_string(range.process) + "/fd/" + std::to_string(range.descriptor);
  std::error_code failure;
  if (!support::fs::read_symlink(path, failure).string().starts_with("/memfd:lockstep-shared"))
    return cudaErrorInvalidValue;
  const support::descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC));
  const pages theirs(range.start, range.bytes);
  void* const mapping = mmap(nullptr, theirs.bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), theirs.offset);
  if (mapping == MAP_FAILED) return cudaErrorMapBufferObjectFailed;
  start = static_cast<std::byte*>(mapping) + range.start % page_bytes;
  return cudaSuccess;
}

void unmap_shared(void* start, std::size_t bytes) {
  const pages own(start, bytes);
  munmap(own.first(), own.bytes);
}

int duplicate_shared_file() { return dup(shared_file()); }

cudaError_t export_memory(void* handle, void* memory, bool is_pooled) {
  const auto known = find_allocation(memory);
  if (handle == nullptr || known == nullptr || known->kind != allocation_kind::device ||
      known->is_pooled() != is_pooled)
    return cudaErrorInvalidValue;
  if (watcher != nullptr || sanitizer::active()) {
    reach_lacking(
        "sharing memory with another process, under the checker or AddressSanitizer, is not supported on the CPU");
    return cudaErrorNotSupported;
  }
  shared_range range{getpid(), shared_file(), std::bit_cast<std::uintptr_t>(known->start), known->bytes};
  if (!known->is_shared) {
    wait_for_all_devices();
    if (const cudaError_t failure = share_pages(known->start, known->bytes, range)) return failure;
    known->is_shared = true;
  }
  std::memcpy(std::memset(handle, 0, CUDA_IPC_HANDLE_SIZE), &range, sizeof range);
  return cudaSuccess;
}

cudaError_t import_memory(void** memory, const void* handle) {
  if (memory == nullptr || handle == nullptr) return cudaErrorInvalidValue;
  shared_range range{};
  std::memcpy(&range, handle, sizeof range);
  const cudaError_t status = map_shared(range, *memory);
  if (status == cudaSuccess) adopt(*memory, range.bytes, allocation_kind::imported);
  return status;
}

}  // namespace lockstep::detail::cpu

using namespace lockstep::detail::cpu;

extern "C" {

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t* handle, void* memory) {
  return runtime_call([&] { return export_memory(handle, memory, false); });
}

cudaError_t cudaIpcOpenMemHandle(void** memory, cudaIpcMemHandle_t handle, unsigned flags) {
  return runtime_call(
      [&] { return flags > cudaIpcMemLazyEnablePeerAccess ? cudaErrorInvalidValue : import_memory(memory, &handle); });
}

cudaError_t cudaIpcCloseMemHandle(void* memory) {
  return runtime_call([&] {
    wait_for_all_devices();
    return release(memory, {allocation_kind::imported}) ? cudaSuccess : cudaErrorInvalidValue;
  });
}

}  // extern "C"
