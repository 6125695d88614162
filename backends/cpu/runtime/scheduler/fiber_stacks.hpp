// The stacks of one operating-system thread's fibers.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace lockstep::detail::cpu {

/// False, with a message, if OMP_STACKSIZE is so small that OpenMP would end the program on starting its threads.
bool openmp_stacks_suffice();

class fiber_stacks {
 public:
  fiber_stacks() { mappings_.reserve(1024); }  // So that a running block allocates nothing.
  fiber_stacks(const fiber_stacks&) = delete;
  fiber_stacks& operator=(const fiber_stacks&) = delete;
  ~fiber_stacks();

  /// Makes sure that there are `count` stacks. False if the address space has run out.
  [[nodiscard]] bool reserve(std::size_t count) { return count <= mappings_.size() || grow(count); }

  [[nodiscard]] std::span<std::byte> operator[](std::size_t index) const {
    // Each ends on another cache line of its page. Otherwise all their top frames would compete for one cache set.
    return {mappings_[index] + guard_bytes, stack_bytes - index % 64 * 64};
  }

 private:
  static constexpr std::size_t guard_bytes = std::size_t{64} * 1024;
  /// A GPU thread's 512 KB, and room for the C library. An odd number of pages in all spreads the tops over the TLB.
  static constexpr std::size_t stack_bytes = std::size_t{580} * 1024;

  bool grow(std::size_t count);

  std::vector<std::byte*> mappings_;
  std::size_t guarded_ = 0;
};

}  // namespace lockstep::detail::cpu
