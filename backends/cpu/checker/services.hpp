// What a checked kernel calls: the hooks of its instrumentation, and the checker's forms of the runtime's services.
#pragma once

#include <lockstep/cpu/operations.hpp>
#include <lockstep/cpu/poll_kind.hpp>

#include "scheduler/watcher.hpp"
#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

/// In the order of `service`.
const any_function* checked_services();

// hooks.cpp

template <std::size_t Bytes>
void note_sized_read(const void* pointer, const source_place* code);
template <std::size_t Bytes>
void note_sized_write(const void* pointer, std::uint64_t value, const source_place* code);
void note_store(const void* pointer, std::uint64_t value, const source_place* code, std::size_t bytes);
void note_read(const void* pointer, std::size_t bytes, const source_place* code);
/// `source` is null unless it is a copy.
void note_write(const void* pointer, std::size_t bytes, const void* source, const source_place* code);
void note_volatile_read(const void* pointer, std::size_t bytes, const source_place* code);
void note_volatile_write(const void* pointer, std::size_t bytes, std::uint64_t value, const source_place* code);
void note_atomic(const void* pointer, std::size_t bytes, atomic_use what, std::uint64_t value, std::uint64_t expected,
                 const source_place* code);
void note_fence(unsigned for_block);
/// Where the next call of a service is.
void note_place(const source_place* code);
/// These span a call that was not inlined.
void note_entry(const source_place* caller);
void note_exit();
void note_callee(const void* function, const source_place* code);
void note_local(const void* start, std::size_t bytes, std::size_t alignment);
/// The code has found for itself that an access leaves a local variable, or an array in a shared one.
void note_outside(std::size_t offset, std::size_t bytes, std::size_t size, unsigned writes, unsigned is_local,
                  const source_place* code);
/// This one the runtime calls.
void note_service_access(const void* pointer, std::size_t bytes, service_use what);

// gang_accesses.cpp

/// Lanes that store in one place must each find what the one before has left. The kernel then stores it all again.
void copy_early(address to, address from, std::size_t bytes);

void note_gang_read(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask);
void note_gang_write(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask);
void note_gang_store(lane_words addresses, lane_words values, unsigned bytes, const source_place* code, unsigned mask);
void note_gang_copy(lane_words addresses, lane_words sources, unsigned bytes, const source_place* code, unsigned mask);
void note_gang_update(lane_words addresses, unsigned bytes, const source_place* code, unsigned mask);

// waits.cpp

void barrier(const source_place* code);
unsigned count_at_barrier(unsigned counted);
void grid_barrier();
unsigned numbered_barrier(unsigned number, unsigned threads, unsigned waits, unsigned counted);
void sync_warp(unsigned mask);
unsigned shuffle(unsigned mask, unsigned value, unsigned from, const source_place* code);
unsigned ballot(unsigned mask, unsigned vote);
unsigned match(unsigned mask, unsigned long long value);
unsigned reduce(unsigned mask, unsigned value, reduction how);
unsigned converge(unsigned point, loop_turn turn);
void change_depth(int by);
void note_gang_barrier(const source_place* code, unsigned mask);
void note_gang_resumes(unsigned first, unsigned lanes);
/// `sources` are the lanes that a shuffle reads.
void note_gang_meeting(lane_words masks, lane_words sources, warp_call call, const source_place* code, unsigned mask);

// shared_variables.cpp

/// The running block's memory for a `__shared__` variable, between guards.
void* shared_variable(const void* program, unsigned number, std::size_t bytes, std::size_t alignment, const char* name,
                      const char* place);
unsigned shared_offset(const void* pointer);
void* shared_pointer(unsigned offset);

}  // namespace lockstep::detail::cpu::checked
