// The loads, stores and sums of a whole gang. Those of neighbouring lanes to neighbouring bytes are settled in vectors.
// Any lane that might have something to report goes to the hook of one thread.
#include <bit>
#include <cstring>

#include "cell_runs.hpp"
#include "services.hpp"
#include "validity.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

struct gang_access {
  lane_words addresses;
  const source_place* code;
  std::size_t bytes;
  const lane_words* values = nullptr;   ///< Of a store that fits a word.
  const lane_words* sources = nullptr;  ///< Of a copy.
};

void store_early(const gang_access& made, unsigned lane) {
  if (made.values == nullptr) return;
  const std::uint64_t value = (*made.values)[lane];
  copy_early(made.addresses[lane], address_of(&value), made.bytes);
}

/// What is left to do for a lane whose write has been settled.
void finish_write(const gang_access& made, unsigned lane) {
  if (made.sources == nullptr) return store_early(made, lane);
  pass_on_unwritten(made.addresses[lane], (*made.sources)[lane], made.bytes);
  copy_early(made.addresses[lane], (*made.sources)[lane], made.bytes);
}

/// Returns whether the other lanes that touch those bytes have nothing to add.
template <use Kind>
[[gnu::noinline]] bool touch_alone(const gang_access& made, unsigned lane) {
  run_lane(lane);
  const address at = made.addresses[lane];
  const auto* const pointer = reinterpret_cast<const void*>(at);
  if constexpr (Kind == use::read) {
    made.bytes == 4   ? note_sized_read<4>(pointer, made.code)
    : made.bytes == 1 ? note_sized_read<1>(pointer, made.code)
                      : note_read(pointer, made.bytes, made.code);
  } else if constexpr (Kind == use::write) {
    const auto* const source = reinterpret_cast<const void*>(made.sources != nullptr ? (*made.sources)[lane] : 0);
    made.values != nullptr ? note_store(pointer, (*made.values)[lane], made.code, made.bytes)
                           : note_write(pointer, made.bytes, source, made.code);
  } else {
    note_atomic(pointer, made.bytes, atomic_use::update, 0, 0, made.code);
  }
  // If the access is to crash, it does so while the runtime knows its thread.
  const std::uint8_t first = *static_cast<const volatile std::uint8_t*>(pointer);
  static_cast<void>(first);
  if (Kind != use::read || find_chunk(at) == nullptr) return false;
  if (state_of(at) == state::ignored) return true;
  bool is_covered = true;
  for_each_record(at, made.bytes, [&](record past) {
    is_covered &= standing(bounds, past.write(), {}).precedes_gang.then(1) != 0 && past.read().kind() == Kind &&
                  bounds.is_witness(past.read());
  });
  return is_covered;
}

/// How many lanes of the mask, from that one on, touch one stretch of memory.
unsigned count_neighbours(const gang_access& made, unsigned mask, unsigned lane) {
  const unsigned most = std::countr_one(mask >> lane);
  if (made.addresses.stride != lane_words::listed) return most;
  unsigned count = 1;
  while (count != most && made.addresses[lane + count] == made.addresses[lane] + count * made.bytes) ++count;
  return count;
}

template <use Kind, class Unit>
class gang_toucher {
 public:
  explicit gang_toucher(const gang_access& made)
      : made_(made),
        cells_(made.bytes / sizeof(Unit)),
        misaligned_((made.code->alignment - 1) | (sizeof(Unit) - 1)),
        first_(stamp::of(now, this_block->gang_first, Kind, site_of(0, made.code))) {}

  void touch(unsigned mask) const {
    const std::int64_t stride = made_.addresses.stride;
    if ((stride == static_cast<std::int64_t>(made_.bytes) || stride == lane_words::listed) &&
        std::has_single_bit(cells_) && cells_ <= most_cells && misaligned_ < made_.bytes)
      mask = touch_neighbours(mask);
    if (mask != 0) touch_each(mask);
  }

 private:
  /// Returns the lanes that are left.
  [[nodiscard]] unsigned touch_neighbours(unsigned mask) const {
    constexpr unsigned fewest = 4;
    if (made_.addresses.stride != lane_words::listed) fetch_ahead();
    for (unsigned left = mask; left != 0;) {
      const unsigned lane = std::countr_zero(left);
      const unsigned count = count_neighbours(made_, left, lane);
      const unsigned lanes = ~0U >> (most_lanes - count) << lane;
      left &= ~lanes;
      if (count < fewest || (settle_lanes(lane, count) & verdict::doubtful) != 0) continue;
      mask &= ~lanes;
      if (Kind == use::write && (made_.addresses.stride == lane_words::listed || made_.sources != nullptr))
        for_each_lane(lanes, [&](unsigned each) { finish_write(made_, each); });
    }
    return mask;
  }

  /// A gang runs a striding loop to its end, and the processor foresees no step of more than a page.
  void fetch_ahead() const {
    constexpr std::size_t turns = 3, line_bytes = 64;
    const address at = made_.addresses[0];
    const address step = at - std::exchange(made_.code->last_address, at);
    if (step < page_bytes || step > 16 * chunk_bytes) return;
    const address later = at + turns * step;
    chunk* const shadow = find_chunk(later);
    if (shadow == nullptr) return;
    const auto fetch = [](address start, std::size_t bytes) {
      for (std::size_t line = 0; line < bytes; line += line_bytes)
        __builtin_prefetch(reinterpret_cast<void*>(start + line));
    };
    const std::size_t lanes = this_block->gang_lanes;
    fetch(later, lanes * made_.bytes);
    fetch(address_of(&shadow->states[later % chunk_bytes]), lanes * made_.bytes);
    fetch(address_of(&record_at(*shadow, later % chunk_bytes).own()), lanes * cells_ * sizeof(cell));
  }

  [[gnu::noinline]] void touch_each(unsigned mask) const {
    const lane_words addresses = made_.addresses;
    for (; mask != 0; mask &= mask - 1) {
      const unsigned lane = std::countr_zero(mask);
      const address at = addresses[lane];
      const std::uint64_t found = settle_lane(at, lane);
      const bool serves_all =
          (found & verdict::doubtful) != 0 ? touch_alone<Kind>(made_, lane) : (found & ~verdict::pairs) == 0;
      if (Kind == use::write) (found & verdict::doubtful) != 0 ? store_early(made_, lane) : finish_write(made_, lane);
      if (!serves_all) continue;
      if (addresses.stride == 0) return;
      for (unsigned next = mask & (mask - 1); next != 0 && addresses[std::countr_zero(next)] == at; next &= next - 1)
        mask = next;
    }
  }

  /// For one cell, branches find the commonest cases sooner.
  [[gnu::always_inline]] [[nodiscard]] std::uint64_t settle_lane(address at, unsigned lane) const {
    chunk* const shadow = find_chunk(at);
    const std::size_t offset = at % chunk_bytes;
    if (cells_ != 1 || shadow == nullptr || (at & misaligned_) != 0 ||
        shadow->states_at<sizeof(Unit)>(offset) != usual_states<sizeof(Unit)>)
      return settle_lanes(lane, 1);
    cell& past = record_at(*shadow, offset).own();
    if (!bounds.precedes_block(past.write)) return settle_lanes(lane, 1);
    const std::uint64_t form = (past.read.bits ^ first_.bits) & (stamp::kind_bits | stamp::more);
    if (Kind != use::write && (form == 0 || form == pair_bits) && bounds.is_witness(past.read)) return 0;
    if ((Kind == use::write ? past.read.has_more() : form != 0) || !bounds.precedes_block(past.read))
      return settle_lanes(lane, 1);
    past = Kind == use::write ? cell{stamp_of(lane), {}} : cell{past.write, stamp_of(lane)};
    return verdict::replaces;
  }

  [[gnu::noinline]] [[nodiscard]] std::uint64_t settle_lanes(unsigned lane, unsigned count) const {
    const address at = made_.addresses[lane];
    chunk* const shadow = find_chunk(at);
    const std::size_t offset = at % chunk_bytes;
    if (shadow == nullptr || (at & misaligned_) != 0 || offset + count * made_.bytes > chunk_bytes)
      return verdict::doubtful;
    const record start = record_at(*shadow, offset);
    const auto shift = static_cast<unsigned>(std::bit_width(cells_ - 1));
    const cell_run run{&start.own(),   &start.more(), &shadow->states[offset], count * cells_,
                       stamp_of(lane), shift,         this_block->may_pair};
    return run.count == 1 ? settle<Kind, Unit>(run, 1, 0) : settle_in_vectors<Kind, Unit>(run);
  }

  static record record_at(chunk& shadow, std::size_t offset) {
    return sizeof(Unit) == 1 ? shadow.byte_at(offset) : shadow.word_at(offset);
  }

  [[nodiscard]] stamp stamp_of(unsigned lane) const {
    return {first_.bits + (std::uint64_t{lane} << stamp::rank_shift)};
  }

  const gang_access& made_;
  std::size_t cells_;  ///< Of each lane.
  address misaligned_;
  stamp first_;
};

template <use Kind>
void touch_with_gang(const gang_access& made, unsigned mask) {
  made.bytes < 4 ? gang_toucher<Kind, std::uint8_t>(made).touch(mask)
                 : gang_toucher<Kind, std::uint32_t>(made).touch(mask);
}

}  // namespace

void copy_early(address to, address from, std::size_t bytes) {
  if (!overlap(to, bytes, from, bytes))
    std::memcpy(reinterpret_cast<void*>(to), reinterpret_cast<const void*>(from), bytes);
}

void note_gang_read(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask) {
  touch_with_gang<use::read>({addresses, code, bytes}, mask);
}

void note_gang_write(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask) {
  touch_with_gang<use::write>({addresses, code, bytes}, mask);
}

void note_gang_store(lane_words addresses, lane_words values, unsigned bytes, const source_place* code, unsigned mask) {
  touch_with_gang<use::write>({addresses, code, bytes, &values}, mask);
}

void note_gang_copy(lane_words addresses, lane_words sources, unsigned bytes, const source_place* code, unsigned mask) {
  touch_with_gang<use::write>({addresses, code, bytes, nullptr, &sources}, mask);
}

void note_gang_update(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask) {
  const gang_access made{addresses, code, bytes};
  // Beside other work the word may be a flag, and a thread that tests what it found may go on to reset it.
  if (this_block->work->alone && (code->traits & (trait::for_block | trait::tests)) == 0)
    return touch_with_gang<use::atomic_write>(made, mask);
  for_each_lane(mask, [&](unsigned lane) { touch_alone<use::atomic_write>(made, lane); });
}

}  // namespace lockstep::detail::cpu::checked
