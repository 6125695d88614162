// What a checked kernel calls: the hooks of its instrumentation, and the checker's forms of the runtime's services.
#pragma once

#include <lockstep/cpu/operations.hpp>
#include <lockstep/cpu/poll_kind.hpp>

#include "programs/abi.hpp"

namespace lockstep::detail::cpu::checked {

/// In the order of `service`.
const any_function* checked_services();

// hooks.cpp

void note_read(const void* pointer, std::size_t bytes, std::size_t alignment, const source_place* code);
void note_write(const void* pointer, std::size_t bytes, std::size_t alignment, const source_place* code);
void note_volatile_read(const void* pointer, std::size_t bytes, std::size_t alignment, const source_place* code);
void note_volatile_write(const void* pointer, std::size_t bytes, std::size_t alignment, const source_place* code);
void note_atomic(const void* pointer, std::size_t bytes, atomic_use what, unsigned acquires, const source_place* code);
void note_fence(unsigned for_block);
/// Where the next call of a service is.
void note_place(const source_place* code);
/// These span a call that was not inlined.
void note_entry(const source_place* caller);
void note_exit();
void note_from_host(const void* pointer, std::size_t bytes, bool writes, bool is_plain);

// waits.cpp

void barrier();
unsigned count_at_barrier(unsigned counted);
void grid_barrier();
unsigned numbered_barrier(unsigned number, unsigned threads, unsigned waits, unsigned counted);
void sync_warp(unsigned mask);
unsigned shuffle(unsigned mask, unsigned value, unsigned from);
unsigned ballot(unsigned mask, unsigned vote);
unsigned match(unsigned mask, unsigned long long value);
unsigned reduce(unsigned mask, unsigned value, reduction how);
unsigned converge(unsigned point, loop_turn turn);
void change_depth(int by);

// shared_variables.cpp

/// The running block's memory for a `__shared__` variable, between guards.
void* shared_variable(const void* program, unsigned number, std::size_t bytes, std::size_t alignment, const char* name,
                      const char* place);
unsigned shared_offset(const void* pointer);
void* shared_pointer(unsigned offset);

}  // namespace lockstep::detail::cpu::checked
