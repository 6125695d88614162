#include "pools.hpp"

#include <map>

#include "baton.hpp"
#include "findings.hpp"
#include "shadow.hpp"
#include "sites.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

struct range_table : std::map<address, region> {
  region* holding(address at) {
    const auto later = upper_bound(at);
    return later != begin() && std::prev(later)->second.holds(at) ? &std::prev(later)->second : nullptr;
  }

  /// Those that overlap the range.
  std::ranges::subrange<iterator> within(address start, std::size_t bytes) {
    const region* const first = holding(start);
    return {lower_bound(first != nullptr ? first->start : start), lower_bound(start + bytes)};
  }

  void erase_within(address start, std::size_t bytes) {
    const auto found = within(start, bytes);
    erase(found.begin(), found.end());
  }
};

struct pool_tables {
  range_table pools;
  range_table parts;  ///< Freed ones too, until their place is used again.
};

/// The cells stay, so that two streams which use the same bytes in turn still need an order.
void invalidate(address start, std::size_t bytes) {
  for_each_part(start, bytes, page_bytes, [](address at, std::size_t count) {
    const std::span states(&state_of(at), count);
    if (std::ranges::count(states, 0) != std::ssize(states)) std::ranges::fill(states, 0);
  });
}

void free_part(region& part) {
  if (!std::exchange(part.live, false)) return;
  part.freed = unwound_site();
  invalidate(part.start, part.bytes);
}

bool encloses(const region* outer, address start, std::size_t bytes) {
  return outer != nullptr && outer->live && bytes <= outer->start + outer->bytes - start;
}

void refuse(word kind, const std::string& deed) {
  find({kind, unwound_site()}, [&] { return account{{}, deed}; });
}

void add_part(const region& part) {
  auto& [pools, parts] = lasting<pool_tables>();
  const std::string deed = "declares a part of " + bytes_text(part.bytes) + " at " + hex(part.start);
  if (!encloses(pools.holding(part.start), part.start, part.bytes))
    return refuse(word::out_of_bounds, deed + ", which no pool holds");
  if (std::ranges::any_of(parts.within(part.start, part.bytes), [](const auto& each) { return each.second.live; }))
    return refuse(word::out_of_bounds, deed + ", which overlaps another");
  parts.erase_within(part.start, part.bytes);
  parts.emplace(part.start, part);
}

}  // namespace

void declare_pool(lockstep_pool_step step, address start, std::size_t bytes, const char* name) {
  auto& [pools, parts] = lasting<pool_tables>();
  const region* const pool = pools.contains(start) ? &pools.at(start) : nullptr;
  region* const part = parts.contains(start) && parts.at(start).live ? &parts.at(start) : nullptr;
  if (step == LOCKSTEP_ADD_POOL && bytes != 0) {
    if (!encloses(region_at(start), start, bytes) || !pools.within(start, bytes).empty())
      return refuse(word::out_of_bounds, "declares a pool that overlaps another, or that no allocation holds");
    pools.emplace(start, *region_at(start)).first->second.start = start;
    pools.at(start).bytes = bytes;
    invalidate(start, bytes);
  } else if (step == LOCKSTEP_REMOVE_POOL && pool != nullptr) {
    invalidate(start, pool->bytes);
    forget_pools(start, pool->bytes);
  } else if (step == LOCKSTEP_EMPTY_POOL && pool != nullptr) {
    for (auto& [first, each] : parts.within(start, pool->bytes)) free_part(each);
  } else if (step == LOCKSTEP_ADD_PART && bytes != 0) {
    add_part({start, bytes, region_kind::part, unwound_site()});
  } else if (step == LOCKSTEP_RESIZE_PART || step == LOCKSTEP_REMOVE_PART) {
    if (part == nullptr) return refuse(word::use_after_free, "names " + hex(start) + ", where no pool's part starts");
    region resized = *part;
    resized.bytes = bytes;
    free_part(*part);
    if (bytes != 0) add_part(resized);
  } else if (region* const named = part != nullptr ? part : region_at(start);
             step == LOCKSTEP_NAME_MEMORY && named != nullptr) {
    named->name = name != nullptr ? name : "";
  }
}

const region* part_at(address at) {
  const region* const part = lasting<pool_tables>().parts.holding(at);
  return part != nullptr && part->live ? part : nullptr;
}

const region* part_near(address at) {
  auto& [pools, parts] = lasting<pool_tables>();
  const region* const pool = pools.holding(at);
  if (pool == nullptr) return nullptr;
  if (const region* const freed = parts.holding(at)) return freed;
  const region* nearest = pool;
  std::size_t least = pool->bytes;
  for (const auto& [start, each] : parts.within(pool->start, pool->bytes)) {
    const std::size_t distance = at < start ? start - at : at - (start + each.bytes);
    if (each.live && distance < least) std::tie(nearest, least) = std::pair(&each, distance);
  }
  return nearest;
}

bool clip_to_outside_of_pools(address at, address& start, address& end) {
  for (const auto& [first, pool] : lasting<pool_tables>().pools.within(start, end - start)) {
    if (pool.holds(at)) return false;
    first < at ? start = first + pool.bytes : end = std::min(end, first);
  }
  return true;
}

void forget_pools(address start, std::size_t bytes) {
  auto& [pools, parts] = lasting<pool_tables>();
  pools.erase_within(start, bytes);
  parts.erase_within(start, bytes);
}

}  // namespace lockstep::detail::cpu::checked
