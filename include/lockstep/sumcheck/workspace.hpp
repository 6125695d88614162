// Memory that a caller can keep from one proof to the next.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <lockstep/runtime/allocation.hpp>

namespace lockstep::sumcheck {

/// One device of a backend.
struct device_id {
  lockstep::backend backend;
  int number;

  friend bool operator==(const device_id&, const device_id&) = default;
};

namespace detail {

class staging;

/// A cooperative launch of up to 256 threads a block, and on a GPU at least 32. No blocks: the backend's best shape.
struct launch_shape {
  unsigned blocks = 0;
  unsigned threads = 0;
};

}  // namespace detail

/// Saves a prover its allocations, and holds nothing else of an earlier proof. It serves one proof at a time. Its
/// memory only grows, and follows the prover to another backend or device.
class workspace {
 public:
  /// From now on the scratch memory is `scratch`, which is the current device's and aligned to 256 bytes, and the
  /// workspace frees its own. A prover that needs more, or runs on another device, throws `errc::bad_input`. None uses
  /// it after returning. An empty span ends the loan.
  void borrow(std::span<std::byte> scratch);

  /// How much of the backend's memory it holds or has borrowed.
  [[nodiscard]] std::size_t bytes() const { return borrowed_.empty() ? scratch_.bytes() : borrowed_.size(); }

  /// Whose memory that is, if there is any.
  [[nodiscard]] std::optional<device_id> device() const { return bytes() == 0 ? std::nullopt : std::optional(device_); }

 private:
  friend class detail::staging;

  struct arena {
    lockstep::detail::allocation memory;
    std::size_t size = 0;

    [[nodiscard]] std::size_t bytes() const { return memory == nullptr ? 0 : size; }
    std::byte* reserve(backend owner, lockstep::detail::memory_kind kind, std::size_t wanted);
  };

  struct reserved {
    std::byte* scratch;
    std::byte* pinned;
  };

  /// On the current device. What the memory held does not survive.
  reserved reserve(std::size_t scratch_bytes, std::size_t pinned_bytes);
  void move_to(device_id device);

  device_id device_{};
  arena scratch_;
  arena pinned_;
  std::span<std::byte> borrowed_;
};

}  // namespace lockstep::sumcheck
