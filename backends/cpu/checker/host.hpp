// What the host itself does to the device's memory: its accesses, and the frees that it may not make.
#pragma once

#include "shadow.hpp"
#include "validity.hpp"

namespace lockstep::detail::cpu::checked {

void check_host_access(address at, std::size_t bytes, use kind);

/// Takes no lock unless the access can be a fault.
[[gnu::always_inline]] inline void note_host_access(address at, std::size_t bytes, use kind) {
  chunk* const shadow = find_chunk(at);
  if (shadow == nullptr) return;
  const std::size_t offset = at % chunk_bytes;
  const std::uint8_t first = shadow->states[offset];
  if ((first & state::valid) == 0 && !shadow->in_slab) return;
  if (bytes <= 64 && offset + bytes <= chunk_bytes && !shadow->is_for_device &&
      all_settled.load(std::memory_order_relaxed)) {
    const std::span states(&shadow->states[offset], bytes);
    std::uint8_t all = 0xff;
    for (const std::uint8_t bits : states) all &= bits;
    if ((all & state::written) != 0) return;
    if (kind == use::write && (all & state::valid) != 0) return void(std::ranges::for_each(states, mark_written_byte));
  }
  check_host_access(at, bytes, kind);
}

// These are `runtime_watcher`'s, for a caller that holds the baton.

bool handle_host_fault(address at, const void* code);
void report_twin(const char* name, bool writes);
void report_bad_free(address pointer);

}  // namespace lockstep::detail::cpu::checked
