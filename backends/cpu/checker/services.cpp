#include "services.hpp"

#include <algorithm>
#include <array>

#include <lockstep/cpu/curand/generators.hpp>

#include "coverage.hpp"
#include "programs/launch.hpp"
#include "threads.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

void* own_dynamic_shared() { return reinterpret_cast<void*>(this_block->dynamic_shared.start); }

// cuRAND's calls that the runtime serves touch the generator's state for the thread.

using count = unsigned long long;

template <service Which, class State, class... Arguments>
void call_with_state(service_use first_use, State* state, Arguments... arguments) {
  if (first_use == service_use::read) note_service_access(state, sizeof *state, first_use);
  note_service_access(state, sizeof *state, service_use::write);
  reinterpret_cast<void (*)(Arguments...)>(runtime_services()[static_cast<std::size_t>(Which)])(arguments...);
}

template <service Which, class State>
void seed_state(count seed, count subsequence, count offset, State* state) {
  call_with_state<Which>(service_use::write, state, seed, subsequence, offset, state);
}

template <service Which, class State>
void skip_state(count steps, State* state) {
  call_with_state<Which>(service_use::read, state, steps, state);
}

void advance_philox(curandStatePhilox4_32_10* state, count low, count high) {
  call_with_state<service::lockstep_philox_advance>(service_use::read, state, state, low, high);
}

}  // namespace

const any_function* checked_services() {
  static const auto table = [] {
    std::array<any_function, static_cast<std::size_t>(service::count)> made{};
    std::copy_n(runtime_services(), made.size(), made.begin());
    const auto put = [&](service which, auto* function) {
      made.at(static_cast<std::size_t>(which)) = reinterpret_cast<any_function>(function);
    };
    put(service::lockstep_check_read, note_read);
    put(service::lockstep_check_write, note_write);
    put(service::lockstep_check_read_1, note_sized_read<1>);
    put(service::lockstep_check_read_2, note_sized_read<2>);
    put(service::lockstep_check_read_4, note_sized_read<4>);
    put(service::lockstep_check_read_8, note_sized_read<8>);
    put(service::lockstep_check_read_16, note_sized_read<16>);
    put(service::lockstep_check_write_1, note_sized_write<1>);
    put(service::lockstep_check_write_2, note_sized_write<2>);
    put(service::lockstep_check_write_4, note_sized_write<4>);
    put(service::lockstep_check_write_8, note_sized_write<8>);
    put(service::lockstep_check_callee, note_callee);
    put(service::lockstep_check_reached, note_reached);
    put(service::lockstep_check_local, note_local);
    put(service::lockstep_check_outside, note_outside);
    put(service::lockstep_check_volatile_read, note_volatile_read);
    put(service::lockstep_check_volatile_write, note_volatile_write);
    put(service::lockstep_check_atomic, note_atomic);
    put(service::lockstep_check_fence, note_fence);
    put(service::lockstep_check_place, note_place);
    put(service::lockstep_check_enter, note_entry);
    put(service::lockstep_check_leave, note_exit);
    put(service::lockstep_check_shared_variable, shared_variable);
    put(service::lockstep_check_dynamic_shared, own_dynamic_shared);
    put(service::lockstep_check_barrier, barrier);
    put(service::lockstep_check_gang_starts, start_gang);
    put(service::lockstep_check_gang_resumes, note_gang_resumes);
    put(service::lockstep_check_gang_barrier, note_gang_barrier);
    put(service::lockstep_check_gang_meeting, note_gang_meeting);
    put(service::lockstep_check_gang_read, note_gang_read);
    put(service::lockstep_check_gang_write, note_gang_write);
    put(service::lockstep_check_gang_store, note_gang_store);
    put(service::lockstep_check_gang_copy, note_gang_copy);
    put(service::lockstep_check_gang_update, note_gang_update);
    put(service::lockstep_check_lane, run_lane);
    put(service::lockstep_device_count_at_barrier, count_at_barrier);
    put(service::lockstep_device_grid_barrier, grid_barrier);
    put(service::lockstep_device_named_barrier, numbered_barrier);
    put(service::lockstep_device_sync_warp, sync_warp);
    put(service::lockstep_check_shuffle, shuffle);
    put(service::lockstep_device_ballot, ballot);
    put(service::lockstep_device_match, match);
    put(service::lockstep_device_reduce, reduce);
    put(service::lockstep_device_converge, converge);
    put(service::lockstep_change_depth, change_depth);
    put(service::lockstep_device_shared_offset, shared_offset);
    put(service::lockstep_device_shared_pointer, shared_pointer);
    put(service::lockstep_xorwow_init, seed_state<service::lockstep_xorwow_init, curandStateXORWOW>);
    put(service::lockstep_xorwow_skipahead, skip_state<service::lockstep_xorwow_skipahead, curandStateXORWOW>);
    put(service::lockstep_xorwow_skipahead_sequence,
        skip_state<service::lockstep_xorwow_skipahead_sequence, curandStateXORWOW>);
    put(service::lockstep_mrg_init, seed_state<service::lockstep_mrg_init, curandStateMRG32k3a>);
    put(service::lockstep_mrg_skipahead, skip_state<service::lockstep_mrg_skipahead, curandStateMRG32k3a>);
    put(service::lockstep_mrg_skipahead_sequence,
        skip_state<service::lockstep_mrg_skipahead_sequence, curandStateMRG32k3a>);
    put(service::lockstep_mrg_skipahead_subsequence,
        skip_state<service::lockstep_mrg_skipahead_subsequence, curandStateMRG32k3a>);
    put(service::lockstep_philox_init, seed_state<service::lockstep_philox_init, curandStatePhilox4_32_10>);
    put(service::lockstep_philox_skipahead, skip_state<service::lockstep_philox_skipahead, curandStatePhilox4_32_10>);
    put(service::lockstep_philox_skipahead_sequence,
        skip_state<service::lockstep_philox_skipahead_sequence, curandStatePhilox4_32_10>);
    put(service::lockstep_philox_advance, advance_philox);
    return made;
  }();
  return table.data();
}

}  // namespace lockstep::detail::cpu::checked
