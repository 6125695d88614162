// The memory that kernels may touch. The checker allocates it with gaps, and reuses an address only long after.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

enum class region_kind {
  device,
  managed,
  pinned,
  registered,
  kernel_heap,
  variable,
  part,  // Of a pool.
  // These two are only for reports.
  local,
  member,
  static_shared,
  dynamic_shared,
};

class slab;

struct region {
  address start;
  std::size_t bytes;
  region_kind kind;
  site allocated = 0;
  std::string name = {};
  std::string declared = {};  ///< A variable's place.
  bool live = true;
  site freed = 0;
  bool was_reset = false;  ///< Freed with the whole device.
  bool is_mapped = false;  ///< By the driver. Another range may have the same memory.
  std::shared_ptr<slab> home = nullptr;
  stamp born = {};  ///< Its allocation, if that lies in a stream.

  [[nodiscard]] bool holds(address at) const { return at - start < bytes; }
  [[nodiscard]] bool is_shared() const { return kind >= region_kind::static_shared; }
  [[nodiscard]] bool starts_written() const {
    return is_mapped || kind == region_kind::registered || kind == region_kind::variable;
  }
};

/// New memory is full of this, so that a write shows even if the code that made it is not instrumented.
constexpr std::uint8_t poison_at(address at) { return 0xf3a9'c6e5'9db7'8bd1 >> at % 8 * 8 & 0xff; }
void poison(address start, std::size_t bytes);

/// Null if there is no memory.
region* allocate_region(std::size_t bytes, std::size_t alignment, region_kind kind);

/// For memory that is not the checker's. It takes the place of any region that it overlaps.
region& add_region(region added);

/// Takes it out of the table, and no more.
void remove_region(const region& known);

/// The checker's own memory is remembered for a while.
void free_region(region& freed);

void mark_all_as_reset();

void for_each_region(const std::function<void(const region&)>& visit);

/// The region that holds the address, live or freed.
region* region_at(address at);

/// The region whose bytes come nearest, if any is within `distance`.
region* region_near(address at, std::size_t distance);

}  // namespace lockstep::detail::cpu::checked
