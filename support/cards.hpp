// The graphics cards that the CPU can stand for. The compiler and the runtime must agree on one.
#pragma once

#include <cstddef>

namespace lockstep::support {

/// What differs between compute capabilities, by the table in CUDA's programming guide.
struct card {
  int architecture;  ///< Such as 90.
  unsigned threads_per_multiprocessor;
  unsigned blocks_per_multiprocessor;
  std::size_t shared_bytes_per_multiprocessor;
  std::size_t least_carveout_bytes;
  std::size_t reserved_shared_bytes;  ///< What each block takes besides its own.
  std::size_t shared_granularity;
  int single_to_double_ratio;

  /// For a kernel that opts in to it.
  [[nodiscard]] constexpr std::size_t shared_bytes_per_block() const {
    return shared_bytes_per_multiprocessor - reserved_shared_bytes;
  }
};

inline constexpr card cards[] = {
    {75, 1024, 16, 64 << 10, 32 << 10, 0, 256, 32},  // T4, RTX 20
    {80, 2048, 32, 164 << 10, 0, 1024, 128, 2},      // A100
    {86, 1536, 16, 100 << 10, 0, 1024, 128, 64},     // A10, RTX 30
    {89, 1536, 24, 100 << 10, 0, 1024, 128, 64},     // L4, RTX 40
    {90, 2048, 32, 228 << 10, 0, 1024, 128, 2},      // H100
};

inline constexpr const card& newest_card = cards[sizeof cards / sizeof(card) - 1];

/// A cubin serves the later cards of its generation.
constexpr bool runs_cubin(const card& on, int cubin) {
  return cubin / 10 == on.architecture / 10 && cubin <= on.architecture;
}

/// The one that LOCKSTEP_DEVICE names, or else the newest. Throws if it names none.
const card& chosen_card();

}  // namespace lockstep::support
