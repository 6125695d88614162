// Where a split kernel keeps its threads' arrays, and the values that cross a barrier.
#include <cstddef>
#include <memory>
#include <new>

#include <lockstep/cpu/split_steps.hpp>

namespace lockstep::detail::cpu::split {

void* lockstep_split_scratch(unsigned long bytes) {
  struct alignas(64) line {
    std::byte bytes[64];
  };
  thread_local std::unique_ptr<line[]> lines;
  thread_local std::size_t capacity = 0;
  if (bytes > capacity) {
    lines.reset(new (std::nothrow) line[bytes / sizeof(line) + 1]);
    capacity = lines != nullptr ? bytes : 0;
  }
  return lines.get();
}

}  // namespace lockstep::detail::cpu::split
