#include "readers.hpp"

#include "order.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

struct reader_run {
  stamp first;
  epoch latest;        ///< Of this run, those before it, and the cell's own reader.
  std::uint32_t back;  ///< How far before it in the ring the list goes on. Zero at its end.
  std::uint16_t count;
  std::uint8_t kinds;  ///< A bit for each among the same.
};

std::array<reader_run, std::size_t{1} << 19> ring;
std::uint64_t runs_made = 1;

/// Null once the ring has come round.
reader_run* run_numbered(std::uint64_t number) {
  return number + ring.size() > runs_made ? &ring[number % ring.size()] : nullptr;
}

void part_pair(record past) {
  const stamp first{past.read().bits ^ pair_bits};
  if (first.has_more() || (first.kind() != use::read && first.kind() != use::atomic_write)) return;
  past.read() = first;
  insert_reader(past, {past.more()});
}

reader_run* newest_run(record past) {
  part_pair(past);
  return past.read().has_more() ? run_numbered(past.more()) : nullptr;
}

std::uint8_t bit_of(use kind) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind)); }

/// What a volatile read is held against depends on its place.
bool is_alike(stamp a, stamp b) {
  return a.kind() == b.kind() && (a.kind() != use::volatile_read || a.place() == b.place());
}

bool is_witness(stamp earlier, stamp next) { return is_alike(earlier, next) && bounds.is_witness(earlier); }

}  // namespace

void insert_reader(record past, stamp reader) {
  stamp& first = past.read();
  if (!first.has_more() && first.time() < settled) return void(first = reader);
  reader_run* const last = newest_run(past);
  if (last != nullptr && ((last->first.bits ^ reader.bits) & ~stamp::rank_bits) == 0) {
    const unsigned step = reader.rank() - last->first.rank();
    if (step == last->count) ++last->count;
    if (step < last->count) return;
  }
  const reader_run made{
      reader, std::max(reader.time(), last != nullptr ? last->latest : first.time()),
      last != nullptr ? static_cast<std::uint32_t>(runs_made - past.more()) : 0, 1,
      static_cast<std::uint8_t>(bit_of(reader.kind()) | (last != nullptr ? last->kinds : bit_of(first.kind())))};
  past.more() = runs_made++;
  ring[past.more() % ring.size()] = made;
  first.bits |= stamp::more;
}

void add_reader(const thread& self, record past, stamp own) {
  const watched_block& block = *self.block;
  stamp& first = past.read();
  const reader_run* const last = newest_run(past);
  if (last == nullptr) {
    first.bits &= ~stamp::more;
    if (first.time() < block.floor || (is_alike(first, own) && plainly_before(first, self))) return void(first = own);
    if (is_witness(first, own)) return;
    if (is_alike(first, own) && first.time() < block.turn && comes_before(first, self)) return void(first = own);
  } else {
    const bool all_passed = last->kinds == bit_of(own.kind()) && first.time() >= block.turn &&
                            last->latest < block.barrier && last->first.time() >= block.turn;
    if (last->latest < block.floor || all_passed) return void(first = own);
    if (is_witness(first, own) || is_witness(last->first, own)) return;
    // Without fences, nothing but a barrier orders a thread after those of two warps.
    const epoch since = std::max(block.turn, block.barrier);
    if (!block.work->has_fences && is_alike(first, own) && is_alike(last->first, own) && first.time() >= since &&
        last->first.time() >= since && first.rank() / 32 != last->first.rank() / 32)
      return;
  }
  insert_reader(past, own);
}

bool may_clash(record past, use kind) {
  static constexpr std::array clashing = [] {
    std::array<unsigned, 8> made{};
    for (unsigned both = 0; both < 64; ++both)
      made[both / 8] |= clash(static_cast<use>(both / 8), static_cast<use>(both % 8)) ? 1U << both % 8 : 0;
    return made;
  }();
  const reader_run* const last = newest_run(past);
  return (clashing[static_cast<unsigned>(kind)] & (last != nullptr ? last->kinds : bit_of(past.read().kind()))) != 0;
}

void for_each_reader(record past, const std::function<void(stamp)>& visit) {
  part_pair(past);
  visit({past.read().bits & ~stamp::more});
  if (!past.read().has_more()) return;
  for (std::uint64_t number = past.more(); const reader_run* const run = run_numbered(number); number -= run->back) {
    for (std::uint64_t step = 0; step < run->count; ++step) visit({run->first.bits + (step << stamp::rank_shift)});
    if (run->back == 0) break;
  }
}

}  // namespace lockstep::detail::cpu::checked
