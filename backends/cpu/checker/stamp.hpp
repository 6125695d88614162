// One access, in one word: when, by which thread of its block, of what kind, and where in the source.
#pragma once

#include <cstdint>

namespace lockstep::detail::cpu::checked {

using address = std::uintptr_t;

inline bool overlap(address a, std::size_t a_bytes, address b, std::size_t b_bytes) {
  return a - b < b_bytes || b - a < a_bytes;
}

inline address address_of(const void* pointer) { return reinterpret_cast<address>(pointer); }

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
  block_atomic_write,  ///< Atomic only for the threads of its own block.
};

constexpr bool writes(use kind) { return kind >= use::write; }
constexpr bool is_plain(use kind) { return kind == use::read || kind == use::write; }
constexpr bool is_atomic(use kind) { return kind == use::atomic_read || kind >= use::atomic_write; }

/// Whether two accesses of these kinds may need an order between them. They may yet be a flag and its poll, or atomics
/// of one block.
constexpr bool clash(use a, use b) {
  const bool is_atomic_for_all = a != use::block_atomic_write && b != use::block_atomic_write;
  const bool only_looks = (!writes(a) && !is_plain(a) && is_atomic(b)) || (!writes(b) && !is_plain(b) && is_atomic(a));
  return (writes(a) || writes(b)) && !(is_atomic_for_all && (only_looks || (is_atomic(a) && is_atomic(b))));
}

struct stamp {
  static constexpr unsigned site_bits = 17;
  static constexpr std::uint64_t kind_bits = std::uint64_t{7} << site_bits;
  /// In a cell's reader: there are others, in a list.
  static constexpr std::uint64_t more = std::uint64_t{8} << site_bits;
  static constexpr unsigned rank_shift = site_bits + 4;
  static constexpr unsigned epoch_shift = rank_shift + 10;
  static constexpr std::uint64_t rank_bits = std::uint64_t{1023} << rank_shift;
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
  [[nodiscard]] bool has_more() const { return (bits & more) != 0; }
};

/// The stamps of some consecutive epochs.
struct stamp_range {
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  static stamp_range of(epoch from, epoch to) {
    return {from << stamp::epoch_shift, from < to ? (to - from) << stamp::epoch_shift : 0};
  }

  [[nodiscard]] std::uint64_t end() const { return first + count; }
  [[nodiscard]] bool holds(stamp access) const { return access.bits - first < count; }
};

}  // namespace lockstep::detail::cpu::checked
