// Places in the running program, as a tree of calls. A site is a return address together with those of its callers.
#pragma once

#include <array>

#include "programs/abi.hpp"
#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

struct site_node {
  address code;
  site caller;
  unsigned depth;
};

struct cached_site {
  address code;
  site caller;
  site found;
};

inline std::array<site_node, std::size_t{1} << stamp::site_bits> site_nodes;
inline std::array<cached_site, 4096> site_cache;

site intern_site(site caller, address code);

[[gnu::always_inline]] inline site site_at(site caller, address code) {
  cached_site& cached = site_cache[(code + std::size_t{caller} * 157) % site_cache.size()];
  if (cached.code != code || cached.caller != caller) [[unlikely]]
    cached = {code, caller, intern_site(caller, code)};
  return cached.found;
}

/// Stands for a `source_place` where a site has an address of code.
inline address code_of(const source_place* place) { return address_of(place) | address{1} << 63; }

/// Null for a site in the host's code.
inline const source_place* device_place_of(site place) {
  const address code = site_nodes[place].code;
  return code >= code_of(nullptr) ? reinterpret_cast<const source_place*>(code - code_of(nullptr)) : nullptr;
}

inline unsigned traits_of(site place) { return device_place_of(place) != nullptr ? device_place_of(place)->traits : 0; }

/// Whether the tree has room for calls from this site. Recursion would fill it.
bool has_room_below(site caller);

/// The caller's own site: for the host, from unwinding its stack.
site unwound_site();

}  // namespace lockstep::detail::cpu::checked
