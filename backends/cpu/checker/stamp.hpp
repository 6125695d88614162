// One access, in one word: when, by which thread of its block, of what kind, and where in the source.
#pragma once

#include <cstdint>

namespace lockstep::detail::cpu::checked {

using address = std::uintptr_t;

/// One count for the whole process. It rises whenever the order among threads changes, and tells which block ran.
using epoch = std::uint64_t;

/// A node of the call tree in sites.hpp. Zero is its root, and no place.
using site = std::uint32_t;

enum class use : unsigned {
  read,
  volatile_read,
  atomic_read,
  write = 4,
  volatile_write,
  atomic_write,
  fenced_write,  ///< A volatile one after a fence: the setting of a flag.
};

constexpr bool writes(use kind) { return kind >= use::write; }
constexpr bool is_plain(use kind) { return kind == use::read || kind == use::write; }
constexpr bool is_atomic(use kind) { return kind == use::atomic_read || kind == use::atomic_write; }

/// Whether two accesses of these kinds need an order between them. Two volatile ones may yet be a flag and its poll.
[[gnu::always_inline]] constexpr bool clash(use a, use b) {
  return (writes(a) || writes(b)) && (is_plain(a) || is_plain(b) || !(is_atomic(a) || is_atomic(b)));
}

struct stamp {
  static constexpr unsigned site_bits = 18;
  static constexpr unsigned rank_shift = site_bits + 3;
  static constexpr unsigned epoch_shift = rank_shift + 10;
  static constexpr epoch last_epoch = ~epoch{0} >> epoch_shift;

  /// Zero stands for no access. It is a read before all others.
  std::uint64_t bits;

  static stamp of(epoch time, unsigned rank, use kind, site place) {
    return {time << epoch_shift | rank << rank_shift | static_cast<unsigned>(kind) << site_bits | place};
  }

  [[nodiscard]] epoch time() const { return bits >> epoch_shift; }
  [[nodiscard]] unsigned rank() const { return bits >> rank_shift & 1023; }
  [[nodiscard]] use kind() const { return static_cast<use>(bits >> site_bits & 7); }
  [[nodiscard]] site place() const { return bits & ((1U << site_bits) - 1); }
};

}  // namespace lockstep::detail::cpu::checked
