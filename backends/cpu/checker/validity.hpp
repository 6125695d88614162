// Whether bytes may be touched at all, and whether anything has written them.
#pragma once

#include "findings.hpp"
#include "shadow.hpp"

namespace lockstep::detail::cpu::checked {

struct access {
  address at;
  std::size_t bytes;
  use kind;
  site place;
  const void* value = nullptr;  ///< What it stores, if that is known and does not depend on what was there.
};

/// The region that holds the address, which may be the running block's dynamic shared memory, or a pool's part.
const region* memory_at(address at);

/// Gives a state to the page's bytes in the live region that holds the address. False if there is none.
bool admit_page(address at, bool for_kernel);

/// The live allocation that holds the whole range, whose bytes then have a state, but for a pool's gaps. Else null.
const region* admit_range(address start, std::size_t bytes);

/// Whether the process has the range at all.
bool is_mapped(address start, std::size_t bytes = 1);

/// Reports an address that has no state and that `admit_page` refuses, unless a kernel may touch it all the same.
/// Returns whether it may.
bool judge_stray(const actor& who, const access& made, address at);

/// Notes what code without instrumentation has written among the valid bytes. Returns whether all are written.
bool catch_up(address start, std::size_t bytes);

inline void mark_written_byte(std::uint8_t& bits) {
  bits = static_cast<std::uint8_t>((bits & ~state::zeroed) | (bits & state::valid) * state::written);
}

void mark_written(address start, std::size_t bytes);

/// Gives bytes that nothing has written the value that they most often have on a GPU.
void zero_unwritten(address start, std::size_t bytes);

/// A kernel's copy of bytes that nothing has written leaves them so.
void pass_on_unwritten(address to, address from, std::size_t bytes);

/// Reports a read of valid bytes, if one that it uses is unwritten, or all are.
void require_written(const actor& who, const access& made);

}  // namespace lockstep::detail::cpu::checked
