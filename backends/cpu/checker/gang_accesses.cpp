// The loads, stores and sums of a whole gang. Those of neighbouring lanes to neighbouring bytes are settled in vectors.
// Any lane that might have something to report goes to the hook of one thread.
#include <bit>
#include <cstring>
#include <optional>

#include "order.hpp"
#include "programs/finisher.hpp"
#include "readers.hpp"
#include "services.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// Of a cell, what an access finds and must do, as bits. Without any, what the cell has serves for all lanes.
namespace verdict {
constexpr std::uint64_t doubtful = 1;
constexpr std::uint64_t replaces = 2;
constexpr std::uint64_t pairs = 4;
constexpr std::uint64_t personal = 8;  ///< Another lane might find otherwise.
}  // namespace verdict

/// A condition, in the top bit. Compilers vectorise this arithmetic far better than comparisons of 64 bits.
struct truth {
  std::uint64_t bits;

  /// For numbers below 2^63.
  static truth less(std::uint64_t a, std::uint64_t b) { return {a - b}; }
  static truth is_zero(std::uint64_t a) { return less(a, 1); }

  truth operator&(truth other) const { return {bits & other.bits}; }
  truth operator|(truth other) const { return {bits | other.bits}; }
  truth operator~() const { return {~bits}; }
  /// Else zero.
  [[nodiscard]] std::uint64_t then(std::uint64_t value) const { return -(bits >> 63) & value; }
};

/// The tests of `plainly_before` and of `quick_bounds`, for the lanes of the running gang.
struct standing {
  standing(const quick_bounds& known, stamp earlier, stamp own) {
    const auto is_below = [&](std::uint64_t bound) { return truth::less(earlier.bits >> 1, bound >> 1); };
    const std::uint64_t rank = earlier.bits & stamp::rank_bits;
    const truth in_block = ~is_below(known.before_barrier.first);
    in_gang = in_block & ~truth::less(rank, known.gang.first) & truth::less(rank, known.gang.end());
    is_own = in_block & truth::is_zero(rank ^ (own.bits & stamp::rank_bits));
    precedes_gang = is_below(known.floor) | (in_block & is_below(known.before_barrier.end())) |
                    (in_gang & is_below(known.before_sync));
    may_witness = ~is_below(known.witnesses.first) & is_below(known.witnesses.end());
  }

  truth in_gang{};
  truth is_own{};
  truth precedes_gang{};
  truth may_witness{};
};

template <use Kind>
[[gnu::always_inline]] inline std::uint64_t judge(const quick_bounds& known, cell past, stamp own, truth may_pair) {
  const standing write(known, past.write, own);
  const standing read(known, past.read, own);
  const auto has_form = [&](use kind, std::uint64_t flipped) {
    return truth::is_zero((past.read.bits ^ stamp::of(0, 0, kind, 0).bits ^ flipped) &
                          (stamp::kind_bits | stamp::more));
  };
  const truth follows = write.precedes_gang | write.is_own;
  if constexpr (Kind == use::write) {
    const truth is_one = truth::is_zero(past.read.bits & stamp::more);
    const truth is_two = has_form(use::read, pair_bits) | has_form(use::atomic_write, pair_bits);
    const truth passes = (read.precedes_gang & (is_one | is_two)) | (read.is_own & is_one);
    return (~(follows & passes)).then(verdict::doubtful) | verdict::replaces;
  }
  const truth is_one = has_form(Kind, 0) | truth::is_zero(past.read.bits >> 1);
  const truth is_alike = is_one | has_form(Kind, pair_bits);
  const truth replaces = (read.precedes_gang & is_alike) | (read.is_own & is_one);
  const truth pairs = ~replaces & is_one & read.in_gang;
  const truth serves = is_alike & read.may_witness & (may_pair | ~pairs);
  return (~(follows & (replaces | serves))).then(verdict::doubtful) | replaces.then(verdict::replaces) |
         pairs.then(verdict::pairs) | (~write.precedes_gang).then(verdict::personal);
}

/// The cells of one lane's access, or those of neighbouring lanes.
struct cell_run {
  cell* cells;
  std::uint64_t* more;
  std::uint8_t* states;
  std::size_t count;
  stamp first;
  unsigned shift;  ///< From a cell's number to its lane's.
  bool may_pair;
};

/// Returns all the verdicts. If one is doubtful, it changes nothing. A cell is for the bytes of a `Unit`.
template <use Kind, class Unit>
[[gnu::always_inline]] inline std::uint64_t settle(const cell_run run, std::size_t count, unsigned shift) {
  constexpr auto usual = static_cast<Unit>(usual_states<sizeof(Unit)>);
  constexpr auto unheeded = static_cast<Unit>(Kind == use::write ? each_byte<sizeof(Unit)>(state::written) : 0);
  Unit unusual = 0;
  for (std::size_t i = 0; i != count; ++i) {
    Unit states = 0;
    std::memcpy(&states, run.states + i * sizeof states, sizeof states);
    unusual |= states ^ usual;
  }
  if ((unusual & ~unheeded) != 0) return verdict::doubtful;

  const quick_bounds known = bounds;
  const truth may_pair = ~truth::is_zero(run.may_pair ? 1 : 0);
  const auto own = [&](std::size_t i) { return stamp{run.first.bits + (i >> shift << stamp::rank_shift)}; };
  std::array<std::uint64_t, most_lanes * 4> verdicts;  // NOLINT(*-member-init)
  std::uint64_t all = 0;
  for (std::size_t i = 0; i != count; ++i) all |= verdicts[i] = judge<Kind>(known, run.cells[i], own(i), may_pair);
  if ((all & verdict::doubtful) != 0) return all;

  if constexpr (Kind == use::write) {
    if (unusual != 0) std::memset(run.states, usual & 0xff, count * sizeof usual);
    for (std::size_t i = 0; i != count; ++i) {
      run.cells[i].write = own(i);
      run.cells[i].read = {};
    }
    return all;
  }
  if ((all & (verdict::replaces | verdict::pairs)) == 0) return all;
  const auto has = [&](std::size_t i, std::uint64_t which) { return ~truth::is_zero(verdicts[i] & which); };
  for (std::size_t i = 0; i != count; ++i) {
    const std::uint64_t kept = run.cells[i].read.bits ^ has(i, verdict::pairs).then(pair_bits);
    // A store of both halves is one that the compiler can vectorise.
    run.cells[i].write.bits = run.cells[i].write.bits | (verdicts[i] & verdict::doubtful);
    run.cells[i].read.bits = kept ^ has(i, verdict::replaces).then(kept ^ own(i).bits);
  }
  if ((all & verdict::pairs) == 0) return all;
  for (std::size_t i = 0; i != count; ++i) run.more[i] ^= has(i, verdict::pairs).then(run.more[i] ^ own(i).bits);
  return all;
}

/// The loops cost far less with a constant count, and most runs are whole gangs with a cell for each lane.
template <use Kind, class Unit>
[[gnu::always_inline]] inline std::uint64_t settle_run(const cell_run& run) {
  if (run.shift != 0 || run.count % 16 != 0) return settle<Kind, Unit>(run, run.count, run.shift);
  return run.count == 32 ? settle<Kind, Unit>(run, 32, 0) : settle<Kind, Unit>(run, 16, 0);
}

template <use Kind, class Unit>
[[gnu::target("avx512f,avx512vl,avx512bw,avx512dq"), gnu::flatten]] std::uint64_t with_avx512(const cell_run& run) {
  return settle_run<Kind, Unit>(run);
}

template <use Kind, class Unit>
[[gnu::target("avx2"), gnu::flatten]] std::uint64_t with_avx2(const cell_run& run) {
  return settle_run<Kind, Unit>(run);
}

template <use Kind, class Unit>
[[gnu::flatten]] std::uint64_t with_baseline(const cell_run& run) {
  return settle_run<Kind, Unit>(run);
}

template <use Kind, class Unit>
std::uint64_t settle_in_vectors(const cell_run& run) {
  static const auto chosen = [] {
    const std::string isa = chosen_isa();
    return isa == "avx512" ? with_avx512<Kind, Unit>
           : isa == "avx2" ? with_avx2<Kind, Unit>
                           : with_baseline<Kind, Unit>;
  }();
  return chosen(run);
}

template <use Kind, class Unit>
[[gnu::noinline]] std::uint64_t settle_cell(const cell_run run) {
  return settle<Kind, Unit>(run, 1, 0);
}

/// For one cell, branches find the commonest cases sooner.
template <use Kind, class Unit>
[[gnu::always_inline]] inline std::uint64_t settle_lane(const cell_run& run) {
  if (run.count != 1) return settle_in_vectors<Kind, Unit>(run);
  cell& past = *run.cells;
  const auto is_behind = [](stamp each) { return each.bits < bounds.floor || bounds.before_barrier.holds(each); };
  if (std::memcmp(run.states, &usual_states<sizeof(Unit)>, sizeof(Unit)) == 0 && is_behind(past.write)) {
    const std::uint64_t form = (past.read.bits ^ run.first.bits) & (stamp::kind_bits | stamp::more);
    if (Kind != use::write && (form == 0 || form == pair_bits) && bounds.is_witness(past.read)) return 0;
    if ((Kind == use::write ? !past.read.has_more() : form == 0) && is_behind(past.read)) {
      past = Kind == use::write ? cell{run.first, {}} : cell{past.write, run.first};
      return verdict::replaces;
    }
  }
  return settle_cell<Kind, Unit>(run);
}

struct gang_access {
  lane_words addresses;
  const source_place* code;
  std::size_t bytes;
  const lane_words* values;  ///< Of a store that fits a word.
};

/// Lanes that store in one place must each find what the one before has left. The kernel then stores it all again.
void store_early(const gang_access& made, unsigned lane) {
  if (made.values == nullptr) return;
  const std::uint64_t value = (*made.values)[lane];
  std::memcpy(reinterpret_cast<void*>(made.addresses[lane]), &value, made.bytes);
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
    made.values != nullptr ? note_store(pointer, (*made.values)[lane], made.code, made.bytes)
                           : note_write(pointer, made.bytes, nullptr, made.code);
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
  if (made.addresses.stride != lane_words::listed)
    return made.addresses.stride == static_cast<std::int64_t>(made.bytes) ? most : 1;
  unsigned count = 1;
  while (count != most && made.addresses[lane + count] == made.addresses[lane] + count * made.bytes) ++count;
  return count;
}

template <use Kind, class Unit>
[[gnu::flatten]] void touch_lanes(const gang_access& made, unsigned mask) {
  constexpr unsigned fewest_in_vectors = 4;
  const watched_block& own = *this_block;
  const std::size_t cells = made.bytes / sizeof(Unit);
  const address misaligned = (made.code->alignment - 1) | (sizeof(Unit) - 1);
  const std::uint64_t first = stamp::of(now, own.gang_first, Kind, site_of(0, made.code)).bits;
  const auto run_at = [&](address at, unsigned lane, std::size_t count, unsigned shift, auto settle_cells) {
    chunk* const shadow = find_chunk(at);
    const std::size_t offset = at % chunk_bytes;
    if (shadow == nullptr || (at & misaligned) != 0 || offset + count * sizeof(Unit) > chunk_bytes)
      return verdict::doubtful;
    const record start = sizeof(Unit) == 1 ? shadow->byte_at(offset) : shadow->word_at(offset);
    return settle_cells({&start.own(),
                         &start.more(),
                         &shadow->states[offset],
                         count,
                         {first + (std::uint64_t{lane} << stamp::rank_shift)},
                         shift,
                         own.may_pair});
  };

  const bool may_run = std::has_single_bit(cells) && cells <= 4 && misaligned < made.bytes;
  const bool is_listed = made.addresses.stride == lane_words::listed;
  std::optional<address> covered;
  while (mask != 0 && !(covered && made.addresses.stride == 0)) {
    const unsigned lane = std::countr_zero(mask);
    const unsigned count = may_run ? count_neighbours(made, mask, lane) : 1;
    mask &= static_cast<unsigned>(~std::uint64_t{0} << (lane + count));
    const bool is_settled =
        count >= fewest_in_vectors &&
        (run_at(made.addresses[lane], lane, count * cells, std::countr_zero(cells), settle_in_vectors<Kind, Unit>) &
         verdict::doubtful) == 0;
    if (is_settled && !(Kind == use::write && is_listed)) continue;
    for (unsigned each = lane; each != lane + count; ++each) {
      if (const address at = made.addresses[each]; !is_settled && at != covered) {
        const std::uint64_t found = run_at(at, each, cells, 63, settle_lane<Kind, Unit>);
        if ((found & verdict::doubtful) != 0 ? touch_alone<Kind>(made, each) : (found & ~verdict::pairs) == 0)
          covered = at;
      }
      if (Kind == use::write) store_early(made, each);
    }
  }
}

template <use Kind>
void touch_with_gang(const gang_access& made, unsigned mask) {
  made.bytes < 4 ? touch_lanes<Kind, std::uint8_t>(made, mask) : touch_lanes<Kind, std::uint32_t>(made, mask);
}

}  // namespace

void note_gang_read(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask) {
  touch_with_gang<use::read>({addresses, code, bytes, nullptr}, mask);
}

void note_gang_write(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask) {
  touch_with_gang<use::write>({addresses, code, bytes, nullptr}, mask);
}

void note_gang_store(lane_words addresses, lane_words values, unsigned bytes, const source_place* code, unsigned mask) {
  touch_with_gang<use::write>({addresses, code, bytes, &values}, mask);
}

void note_gang_update(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask) {
  const gang_access made{addresses, code, bytes, nullptr};
  // Beside other work the word may be a flag, and a thread that tests what it found may go on to reset it.
  if (this_block->work->alone && (code->traits & (trait::for_block | trait::tests)) == 0)
    return touch_with_gang<use::atomic_write>(made, mask);
  for_each_lane(mask, [&](unsigned lane) { touch_alone<use::atomic_write>(made, lane); });
}

}  // namespace lockstep::detail::cpu::checked
