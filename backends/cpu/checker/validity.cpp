#include "validity.hpp"

#include <sys/mman.h>

#include <map>
#include <set>

#include "baton.hpp"
#include "memory/reservations.hpp"
#include "memory/segments.hpp"
#include "shadow.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// The compiler leaves this much on each side of a managed variable, which lies among the host's.
constexpr std::size_t variable_gap = 512;

bool is_mapped(address at) { return msync(reinterpret_cast<void*>(at / page_bytes * page_bytes), 1, MS_ASYNC) == 0; }

bool ignore(address start, std::size_t bytes) {
  for (address at = start; at != start + bytes; ++at) {
    if (state_of(at) == 0) state_of(at) = state::ignored;
  }
  return true;
}

bool is_unwritten(std::uint8_t bits) { return (bits & (state::valid | state::written)) == state::valid; }

std::uint8_t& byte_at(address at) { return *reinterpret_cast<std::uint8_t*>(at); }

/// Padding follows a member, and is shorter than the alignment that it ends at, which divides the struct's size.
bool is_padding(const access& made, address start, address end) {
  const std::size_t alignment = std::min<std::size_t>(end & -end, made.bytes <= 8 && end == made.at + made.bytes
                                                                      ? made.bytes / 2
                                                                      : (made.bytes | 16) & -(made.bytes | 16));
  return start != made.at && end - start < alignment && made.bytes > 2;
}

}  // namespace

const region* memory_at(address at) {
  return this_block != nullptr && this_block->dynamic_shared.holds(at) ? &this_block->dynamic_shared : region_at(at);
}

bool admit_page(address at) {
  const region* const memory = memory_at(at);
  if (memory == nullptr || !memory->live) return false;
  const address page = at / page_bytes * page_bytes;
  const address start = std::max(page, memory->start);
  const std::size_t bytes = std::min(page + page_bytes, memory->start + memory->bytes) - start;
  std::fill_n(&state_of(start), bytes, memory->starts_written() ? state::valid | state::written : state::valid);
  if (memory->is_shared() && this_block != nullptr)
    this_block->touched_shared.emplace_back(reinterpret_cast<std::byte*>(start), bytes);
  return true;
}

bool judge_stray(const actor& who, const access& made, address at) {
  const auto blame = [&](word kind, const std::function<const region*()>& memory) {
    find({kind, made.place}, [&] {
      const region* const near = memory();
      return account{who, access_text(made.kind, made.at, made.bytes, near), "", near};
    });
    return false;
  };
  if (const region* const freed = region_at(at)) {
    find({word::use_after_free, made.place, freed->freed},
         [&] { return account{who, access_text(made.kind, made.at, made.bytes, freed), "it was freed", freed}; });
    return false;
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
  if (part == segment::read_only) return ignore(at / 64 * 64, 64);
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

void require_written(const actor& who, const access& made) {
  if (catch_up(made.at, made.bytes)) return;
  bool faulty = false;
  for (address start = made.at, stop = made.at + made.bytes, end = 0; start < stop; start = end + 1) {
    for (end = start; end != stop && is_unwritten(state_of(end));) ++end;
    faulty |= end != start && !is_padding(made, start, end);
  }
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
