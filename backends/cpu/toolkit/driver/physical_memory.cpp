#include "physical_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <mutex>
#include <utility>

#include "api/lasting.hpp"

namespace lockstep::detail::cpu {
namespace {

/// It only grows. What has been freed is a hole.
struct memory_file {
  /// Where the new bytes start, or -1.
  off_t grow(size_t bytes) {
    const std::lock_guard lock(mutex);
    const off_t wanted = end + static_cast<off_t>(bytes);
    return ftruncate(descriptor, wanted) == 0 ? std::exchange(end, wanted) : -1;
  }

  const int descriptor = memfd_create("lockstep-memory", MFD_CLOEXEC);
  std::mutex mutex;
  off_t end = 0;
};

}  // namespace

physical_memory::physical_memory(size_t size, const CUmemAllocationProp& asked)
    : bytes(size),
      properties(asked),
      device(asked.location.id),
      own_file(asked.requestedHandleTypes != CU_MEM_HANDLE_TYPE_NONE ? memfd_create("lockstep-memory", MFD_CLOEXEC)
                                                                     : -1),
      budget_(device_budget(device)) {
  const bool has_room = budget_.take(bytes);
  if (has_room && asked.requestedHandleTypes == CU_MEM_HANDLE_TYPE_NONE)
    offset_ = lasting<memory_file>().grow(bytes);
  else
    offset_ = has_room ? ftruncate(own_file, static_cast<off_t>(bytes)) : -1;
  if (offset_ >= 0) return;
  if (has_room) budget_.used -= bytes;
  if (own_file >= 0) close(own_file);
  throw std::bad_alloc();
}

physical_memory::physical_memory(size_t size, int descriptor)
    : bytes(size),
      properties{CU_MEM_ALLOCATION_TYPE_PINNED,
                 CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
                 {CU_MEM_LOCATION_TYPE_DEVICE, current_device()},
                 nullptr,
                 {}},
      device(current_device()),
      own_file(descriptor),
      budget_(device_budget(device)) {
  budget_.used += bytes;
}

physical_memory::~physical_memory() {
  if (own_file >= 0)
    close(own_file);
  else
    fallocate(lasting<memory_file>().descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset_,
              static_cast<off_t>(bytes));
  budget_.used -= bytes;
}

bool physical_memory::map_at(std::byte* start) const {
  return mmap(start, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED,
              own_file >= 0 ? own_file : lasting<memory_file>().descriptor, offset_) == start;
}

}  // namespace lockstep::detail::cpu
