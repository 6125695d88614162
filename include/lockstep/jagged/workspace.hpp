// Memory that a caller can keep from one proof to the next.
#pragma once

#include <cstddef>

#include <lockstep/runtime/allocation.hpp>

namespace lockstep::jagged {
namespace detail {

/// Memory that only grows. Its contents do not survive a call of `reserve`.
class arena {
 public:
  explicit arena(lockstep::detail::memory_kind kind) : kind_(kind) {}

  std::byte* reserve(backend owner, std::size_t bytes) {
    if (memory_ == nullptr || bytes > bytes_ || owner != memory_.get_deleter().owner) {
      memory_.reset();
      memory_ = lockstep::detail::allocate(owner, kind_, bytes, 1);
      bytes_ = bytes;
    }
    return static_cast<std::byte*>(memory_.get());
  }

  [[nodiscard]] std::size_t bytes() const { return memory_ == nullptr ? 0 : bytes_; }

 private:
  lockstep::detail::memory_kind kind_;
  lockstep::detail::allocation memory_;
  std::size_t bytes_ = 0;
};

struct workspace_access;

}  // namespace detail

/// Saves a prover its allocations, and holds nothing else of an earlier proof. It serves one proof at a time.
class workspace {
 public:
  /// How much of the backend's memory it holds.
  [[nodiscard]] std::size_t bytes() const { return device_.bytes(); }

 private:
  friend struct detail::workspace_access;

  detail::arena device_{lockstep::detail::memory_kind::device};
  detail::arena staging_{lockstep::detail::memory_kind::pinned_host};
};

struct detail::workspace_access {
  static arena& device(workspace& memory) { return memory.device_; }
  static arena& staging(workspace& memory) { return memory.staging_; }
};

}  // namespace lockstep::jagged
