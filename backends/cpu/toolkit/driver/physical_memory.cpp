#include "physical_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <mutex>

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
    : bytes(size), properties(asked), device(asked.location.id), budget_(device_budget(device)) {
  if (!budget_.take(bytes)) throw std::bad_alloc();
  offset_ = lasting<memory_file>().grow(bytes);
  if (offset_ >= 0) return;
  budget_.used -= bytes;
  throw std::bad_alloc();
}

physical_memory::~physical_memory() {
  fallocate(lasting<memory_file>().descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset_,
            static_cast<off_t>(bytes));
  budget_.used -= bytes;
}

bool physical_memory::map_at(std::byte* start) const {
  return mmap(start, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, lasting<memory_file>().descriptor, offset_) == start;
}

}  // namespace lockstep::detail::cpu
