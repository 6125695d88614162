#include "fiber_stacks.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cctype>
#include <cstdio>
#include <cstdlib>

#include "memory/segments.hpp"

namespace lockstep::detail::cpu {
namespace {

/// A guard costs two of the 65,530 mappings that Linux allows a process. Past this many, stacks go without.
constexpr std::size_t max_guards = 24576;
std::atomic<std::size_t> guards_in_process = 0;

}  // namespace

bool openmp_stacks_suffice() {
  static const bool suffice = [] {
    const char* const setting = std::getenv("OMP_STACKSIZE");
    std::size_t size = 0;
    char unit = 'k';
    if (setting == nullptr || std::sscanf(setting, "%zu %c", &size, &unit) < 1) return true;
    const int lower = std::tolower(unit);
    const std::size_t kilobytes = lower == 'b' ? size >> 10 : size << (lower == 'k' ? 0 : lower == 'm' ? 10 : 20);
    const std::size_t least = thread_local_bytes() / 1024 + 16;
    if (kilobytes >= least) return true;
    std::fprintf(stderr, "lockstep: OMP_STACKSIZE=%s cannot hold the program's shared memory: it needs at least %zuK\n",
                 setting, least);
    return false;
  }();
  return suffice;
}

fiber_stacks::~fiber_stacks() {
  for (std::byte* mapping : mappings_) munmap(mapping, guard_bytes + stack_bytes);
  guards_in_process -= guarded_;
}

bool fiber_stacks::grow(std::size_t count) {
  while (mappings_.size() < count) {
    void* mapping = mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED) return false;
    mappings_.push_back(static_cast<std::byte*>(mapping));
    if (guards_in_process < max_guards && mprotect(mapping, guard_bytes, PROT_NONE) == 0) {
      ++guards_in_process;
      ++guarded_;
    }
  }
  return true;
}

}  // namespace lockstep::detail::cpu
