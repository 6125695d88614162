#include "host.hpp"

#include "baton.hpp"
#include "races.hpp"
#include "sites.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// The running thread, or else the host.
actor caller() { return this_block != nullptr ? actor::of(this_block->threads[thread_rank()]) : actor{}; }

/// The live region that holds the whole range, whose bytes then all have a state. Null if there is none.
const region* admit_range(address start, std::size_t bytes) {
  const region* const memory = region_at(start);
  if (memory == nullptr || !memory->live || bytes > memory->start + memory->bytes - start) return nullptr;
  for_each_part(start, bytes, page_bytes, [](address at, std::size_t /*count*/) {
    if (state_of(at) == 0) admit_page(at);
  });
  return memory;
}

/// Thrust's algorithms run as host code here, but on a GPU they take their turn in a stream.
void examine_for_host(const region& memory, stamp earlier, const access& made) {
  if (!clash(earlier.kind(), made.kind) || host_has_waited_for(earlier.time())) return;
  const site place = unwound_site();
  if (trail_of(place).in_thrust) return make_host_wait_for_all();
  find({word::race, place, earlier.place()}, [&] {
    return account{{},
                   access_text(made.kind, made.at, made.bytes, &memory),
                   "it has not waited for " + actor::of(earlier).text() +
                       (writes(earlier.kind()) ? ", which writes them" : ", which reads them"),
                   &memory};
  });
}

/// A copy of what nothing has written is no fault, but its bytes are unwritten too.
void copy_states(address to, address from, std::size_t bytes, bool tracked) {
  for_each_part(from, bytes, page_bytes, [&](address start, std::size_t count) {
    const std::span states(&state_of(start), count);
    std::uint8_t all = 0xff;
    for (const std::uint8_t bits : states) all &= bits;
    if ((all & state::written) != 0 || catch_up(start, count)) return;
    for (std::size_t i = 0; i < count; ++i) {
      if ((states[i] & state::written) != 0) continue;
      const address at = to + (start - from) + i;
      *reinterpret_cast<std::uint8_t*>(at) = 0;
      if (tracked) state_of(at) = (state_of(at) & ~state::written) | state::zeroed;
    }
  });
}

}  // namespace

void check_host_access(address at, std::size_t bytes, use kind) {
  const baton held;
  const region* const memory = admit_range(at, bytes);
  if (memory == nullptr) {
    const region* const start = region_at(at);
    judge_stray({}, {at, bytes, kind, unwound_site()},
                start != nullptr && start->live ? start->start + start->bytes : at);
    return;
  }
  // Only Thrust and its kin reach the device's own memory from the host. A poll may see any work end.
  if (memory->kind == region_kind::device || !is_plain(kind)) make_host_wait_for_all();
  if (is_plain(kind) && memory->kind != region_kind::device) {
    for (address byte = at; byte != at + bytes && !all_settled; ++byte) {
      const chunk& shadow = chunk_of(byte);
      const std::size_t offset = byte % chunk_bytes;
      const bool split = (shadow.states[offset] & state::split) != 0;
      if (!split && byte % 4 != 0 && byte != at) continue;
      const cell past = split ? shadow.bytes[offset] : shadow.words[offset / 4];
      for (const stamp earlier : {past.write, past.latest, past.kept})
        examine_for_host(*memory, earlier, {at, bytes, kind, 0});
    }
  }
  if (kind != use::write && !catch_up(at, bytes)) zero_unwritten(at, bytes);
  if (writes(kind)) mark_written(at, bytes);
}

bool admit_transfer(address pointer, std::size_t offset, std::size_t bytes) {
  const region* memory = region_at(pointer);
  const chunk* const shadow = find_chunk(pointer);
  if (memory == nullptr && (shadow == nullptr || !shadow->in_slab)) return true;
  std::size_t room = memory != nullptr ? memory->start + memory->bytes - pointer : 0;
  for (const region* next = memory; next != nullptr && next->is_mapped; next = region_at(pointer + room))
    room = next->start + next->bytes - pointer;
  if (memory != nullptr && memory->live && offset <= room && bytes <= room - offset) return true;

  const bool freed = memory != nullptr && !memory->live;
  if (memory == nullptr) memory = region_near(pointer, std::size_t{1} << 25);
  find({freed ? word::use_after_free : word::out_of_bounds, unwound_site(), freed ? memory->freed : 0}, [&] {
    const std::string span = access_text(use::read, pointer + offset, bytes, memory);
    return account{{}, "asks for a copy or set of" + span.substr(span.find(' ')), freed ? "it was freed" : "", memory};
  });
  return false;
}

void note_transfer(stream_name stream, std::size_t width, std::size_t rows,
                   const std::function<transfer_row(std::size_t)>& row) {
  struct transfer_block : watched_block {
    transfer_block() : watched_block(1) { threads[0].block = this; }
  };
  watched_block& own = lasting<transfer_block>();
  own.work = std::make_shared<launch>();
  own.work->stream = stream;
  submit(*own.work);
  own.begin(0);

  // The host goes on only after a copy to its pageable memory. The legacy stream's are taken to be like that too.
  const bool waits = stream.legacy || region_at(reinterpret_cast<address>(row(0).to)) == nullptr;
  const site place = waits && own.work->alone ? 0 : unwound_site();
  for (std::size_t i = 0; i < rows; ++i) {
    const transfer_row ends = row(i);
    const auto to = reinterpret_cast<address>(ends.to);
    const auto from = reinterpret_cast<address>(ends.from);
    const region* const target = admit_range(to, width);
    const bool tracks_source = admit_range(from, width) != nullptr;
    if (target != nullptr) mark_written(to, width);
    if (tracks_source && from - to + width >= 2 * width) copy_states(to, from, width, target != nullptr);
    if (place != 0 && tracks_source) touch_range(own.threads[0], {from, width, use::read, place});
    if (place != 0 && target != nullptr) touch_range(own.threads[0], {to, width, use::write, place});
  }
  finish(*own.work);
  report_suspects();
  if (waits) make_host_wait(stream);
}

void report_bad_free(address pointer) {
  const region* const memory = region_at(pointer);
  if (memory != nullptr && memory->was_reset) return;
  const bool twice = memory != nullptr && !memory->live;
  find({word::use_after_free, unwound_site(), twice ? memory->freed : 0}, [&]() -> account {
    if (memory == nullptr) return {caller(), "frees " + hex(pointer) + ", which CUDA did not allocate"};
    if (twice) return {caller(), "frees " + region_text(*memory) + " again", "it was freed", memory};
    if (pointer == memory->start)
      return {caller(), "frees " + region_text(*memory) + " with the wrong function", "", memory};
    return {caller(), "frees offset " + std::to_string(pointer - memory->start) + " of " + region_text(*memory), "",
            memory};
  });
}

}  // namespace lockstep::detail::cpu::checked
