#include "validity.hpp"

#include <sys/mman.h>

#include <map>
#include <set>

#include "baton.hpp"
#include "memory/reservations.hpp"
#include "memory/segments.hpp"
#include "pools.hpp"
#include "shadow.hpp"
#include "sites.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// The compiler leaves this much on each side of a managed variable, which lies among the host's.
constexpr std::size_t variable_gap = 512;

bool ignore(address start, std::size_t bytes) {
  for (address at = start; at != start + bytes; ++at) {
    if (state_of(at) == 0) state_of(at) = state::ignored;
  }
  return true;
}

bool is_unwritten(std::uint8_t bits) { return (bits & (state::valid | state::written)) == state::valid; }

std::uint8_t& byte_at(address at) { return *reinterpret_cast<std::uint8_t*>(at); }

/// The buffer that an index would have reached, had it not wrapped round in 32 bits.
const region* meant_by_wrapped_index(address at) {
  for (std::size_t element = 1; element <= 16; element *= 2) {
    const region* const memory = region_at(at + (element << 32));
    if (memory != nullptr && memory->live && at + (element << 32) - memory->start >= element << 31) return memory;
  }
  return nullptr;
}

}  // namespace

const region* memory_at(address at) {
  if (this_block != nullptr && this_block->dynamic_shared.holds(at)) return &this_block->dynamic_shared;
  const region* const part = part_at(at);
  return part != nullptr ? part : region_at(at);
}

bool admit_page(address at, bool for_kernel) {
  const region* const memory = memory_at(at);
  if (memory == nullptr || !memory->live) return false;
  const address page = at / page_bytes * page_bytes;
  address start = std::max(page, memory->start);
  address end = std::min(page + page_bytes, memory->start + memory->bytes);
  if (memory->kind != region_kind::part && !clip_to_outside_of_pools(at, start, end)) return false;
  const std::size_t bytes = end - start;
  std::fill_n(&state_of(start), bytes, memory->starts_written() ? state::valid | state::written : state::valid);
  if (for_kernel && memory->born.time() >= settled)
    for_each_record(start, bytes, [&](record past) { past.write() = memory->born; });
  if (memory->is_shared() && this_block != nullptr)
    this_block->touched_shared.emplace_back(reinterpret_cast<std::byte*>(start), bytes);
  return true;
}

const region* admit_range(address start, std::size_t bytes) {
  const region* const memory = region_at(start);
  if (memory == nullptr || !memory->live || bytes > memory->start + memory->bytes - start) return nullptr;
  for_each_part(start, bytes, page_bytes, [](address at, std::size_t /*count*/) {
    if (state_of(at) == 0) admit_page(at, false);
  });
  return memory;
}

bool is_mapped(address start, std::size_t bytes) {
  return msync(reinterpret_cast<void*>(start / page_bytes * page_bytes), start % page_bytes + bytes, MS_ASYNC) == 0;
}

bool judge_stray(const actor& who, const access& made, address at) {
  const auto blame = [&](word kind, const std::function<const region*()>& memory) {
    find({kind, made.place}, [&] {
      const region* const near = memory();
      return account{who, access_text(made.kind, made.at, made.bytes, near), "", near};
    });
    return false;
  };
  const region* const near_part = part_near(at);
  const region* const freed = near_part != nullptr ? near_part : region_at(at);
  if (freed != nullptr && (freed->live || !freed->holds(at))) return blame(word::out_of_bounds, [&] { return freed; });
  if (freed != nullptr) {
    find({word::use_after_free, made.place, freed->freed},
         [&] { return account{who, access_text(made.kind, made.at, made.bytes, freed), "it was freed", freed}; });
    return false;
  }
  const bool is_kernel = who.work != nullptr && who.work->kind == work_kind::kernel;
  if (const region* const meant = meant_by_wrapped_index(at); meant != nullptr && is_kernel) {
    find({word::out_of_bounds, made.place}, [&] {
      return account{who, access_text(made.kind, made.at, made.bytes, meant) + ", as its index has overflowed 32 bits",
                     "", meant};
    });
    fault(cudaErrorIllegalAddress);  // What lies there may be the checker's own.
  }
  if (this_block != nullptr) {
    const region& shared = this_block->dynamic_shared;
    if (at - shared.start + shared_guard_bytes < max_dynamic_shared_bytes + 2 * shared_guard_bytes) {
      return blame(word::out_of_bounds, [&] { return &shared; });
    }
  }
  if (const chunk* const shadow = find_chunk(at); shadow != nullptr && shadow->in_slab) {
    return blame(word::out_of_bounds, [&] { return region_near(at, std::size_t{1} << 25); });
  }
  if (at != made.at && (state_of(made.at) & state::valid) != 0)
    return blame(word::out_of_bounds, [&] { return memory_at(made.at); });

  const segment part = segment_of(reinterpret_cast<void*>(at));
  if (part == segment::read_only && !is_kernel) return false;
  if (part == segment::read_only && is_device_code(at, device_place_of(made.place))) return ignore(at / 64 * 64, 64);
  if (part == segment::read_only) {
    find({word::host_pointer, made.place}, [&] {
      return account{who, access_text(made.kind, made.at, made.bytes, nullptr) +
                              ", among the host's constants and its tables of virtual functions"};
    });
    fault(cudaErrorIllegalAddress);  // It might next call the host's code.
  }
  if (const region* const near = region_near(at, variable_gap);
      near != nullptr && (near->kind == region_kind::variable || near->is_mapped)) {
    return blame(word::out_of_bounds, [&] { return near; });
  }
  return blame(is_mapped(at) && !is_reserved(reinterpret_cast<void*>(at)) ? word::host_pointer : word::out_of_bounds,
               [] { return nullptr; });
}

bool catch_up(address start, std::size_t bytes) {
  bool all = true;
  for_each_part(start, bytes, 8, [&](address first, std::size_t count) {
    const std::span asked(&state_of(first), count);
    if (std::ranges::none_of(asked, is_unwritten)) return;
    // One byte may equal its poison by chance, so its neighbours speak for it.
    const address group = first / 8 * 8;
    bool changed = false;
    for (address at = group; at != group + 8; ++at) {
      const std::uint8_t bits = state_of(at);
      changed |= is_unwritten(bits) && byte_at(at) != ((bits & state::zeroed) != 0 ? 0 : poison_at(at));
    }
    changed ? mark_written(group, 8) : void(all = false);
  });
  return all;
}

void mark_written(address start, std::size_t bytes) {
  for_each_part(start, bytes, chunk_bytes, [](address at, std::size_t count) {
    for (std::uint8_t& bits : std::span(&state_of(at), count)) mark_written_byte(bits);
  });
}

void zero_unwritten(address start, std::size_t bytes) {
  for (address at = start; at != start + bytes; ++at) {
    if (!is_unwritten(state_of(at))) continue;
    state_of(at) |= state::zeroed;
    byte_at(at) = 0;
  }
}

void pass_on_unwritten(address to, address from, std::size_t bytes) {
  for_each_part(from, bytes, chunk_bytes, [&](address start, std::size_t count) {
    const chunk* const shadow = find_chunk(start);
    for (address at = start; shadow != nullptr && at != start + count; ++at) {
      if (!is_unwritten(shadow->states[at % chunk_bytes])) continue;
      std::uint8_t& bits = state_of(to + (at - from));
      bits = (bits & ~state::written) | state::zeroed;
    }
  });
}

void require_written(const actor& who, const access& made) {
  if (catch_up(made.at, made.bytes)) return;
  const source_place* const code = device_place_of(made.place);
  const bool is_copy = (traits_of(made.place) & trait::only_copied) != 0;
  bool faulty = false;
  bool has_any = false;
  for (std::size_t i = 0; i < made.bytes; ++i) {
    const bool is_used = !is_copy && (code == nullptr || i >= 64 || (code->unused_bytes >> i & 1) == 0);
    is_unwritten(state_of(made.at + i)) ? faulty |= is_used : has_any = true;
  }
  faulty |= !has_any;
  zero_unwritten(made.at, made.bytes);
  // CUB's scans read their padding, and what lies before their first item, and use neither.
  if (const region* const memory = memory_at(made.at);
      !faulty || (memory != nullptr && memory->is_shared() && trail_of(made.place).in_cub))
    return;
  // A write that races with this read may be yet to come, and is then the fault to report.
  find(
      {word::uninitialized, made.place},
      [&] {
        const region* const memory = memory_at(made.at);
        return account{who, access_text(made.kind, made.at, made.bytes, memory) + ", which nothing has written", "",
                       memory};
      },
      made.place);
}

}  // namespace lockstep::detail::cpu::checked
