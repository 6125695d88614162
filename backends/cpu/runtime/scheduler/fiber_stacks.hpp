// The stacks of one operating-system thread's fibers. Each has a guard whenever any of them runs.
#pragma once

#include <cstddef>
#include <span>

namespace lockstep::detail::cpu {

class fiber_stacks {
 public:
  fiber_stacks() = default;
  fiber_stacks(const fiber_stacks&) = delete;
  fiber_stacks& operator=(const fiber_stacks&) = delete;
  ~fiber_stacks() { unmap(); }

  /// Makes room for `count` stacks, which may move them all. False if the address space has run out.
  [[nodiscard]] bool reserve(std::size_t count) { return count <= count_ || grow(count); }

  /// Comes before fibers run. It may wait for other threads' to rest. False if the system gives no guards.
  [[nodiscard]] bool use() { return is_in_use_ || take_guards(); }

  /// No fiber that might overflow runs until the next `use`.
  void rest() {
    if (is_in_use_ && !has_free_guards_) offer_guards();
  }

  [[nodiscard]] std::span<std::byte> operator[](std::size_t index) const {
    // Each ends on another cache line of its page. Otherwise all their top frames would compete for one cache set.
    return {start_ + index * stride + guard_bytes, stack_bytes - index % 64 * 64};
  }

 private:
  static constexpr std::size_t guard_bytes = std::size_t{64} * 1024;
  /// A GPU thread's 512 KB, and room for the C library. An odd number of pages in all spreads the tops over the TLB.
  static constexpr std::size_t stack_bytes = std::size_t{580} * 1024;
  static constexpr std::size_t stride = guard_bytes + stack_bytes;

  bool grow(std::size_t count);
  void unmap();
  bool take_guards();
  void offer_guards();
  void drop_guards();

  std::byte* start_ = nullptr;
  std::size_t count_ = 0;
  bool has_free_guards_ = false;  ///< They are marks in the page table, and need no sharing.
  bool is_in_use_ = false;
  // The mutex of the shared guards covers these.
  bool holds_guards_ = false;
  fiber_stacks* next_resting_ = nullptr;
};

}  // namespace lockstep::detail::cpu
