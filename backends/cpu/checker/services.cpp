#include "services.hpp"

#include <algorithm>
#include <array>

#include "programs/launch.hpp"
#include "threads.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

void* own_dynamic_shared() { return reinterpret_cast<void*>(this_block->dynamic_shared.start); }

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
    put(service::lockstep_check_volatile_read, note_volatile_read);
    put(service::lockstep_check_volatile_write, note_volatile_write);
    put(service::lockstep_check_atomic, note_atomic);
    put(service::lockstep_check_fence, note_fence);
    put(service::lockstep_check_place, note_place);
    put(service::lockstep_check_enter, note_entry);
    put(service::lockstep_check_leave, note_exit);
    put(service::lockstep_check_shared_variable, shared_variable);
    put(service::lockstep_check_dynamic_shared, own_dynamic_shared);
    put(service::lockstep_device_barrier, barrier);
    put(service::lockstep_device_count_at_barrier, count_at_barrier);
    put(service::lockstep_device_grid_barrier, grid_barrier);
    put(service::lockstep_device_named_barrier, numbered_barrier);
    put(service::lockstep_device_sync_warp, sync_warp);
    put(service::lockstep_device_shuffle, shuffle);
    put(service::lockstep_device_ballot, ballot);
    put(service::lockstep_device_match, match);
    put(service::lockstep_device_reduce, reduce);
    put(service::lockstep_device_converge, converge);
    put(service::lockstep_change_depth, change_depth);
    put(service::lockstep_device_shared_offset, shared_offset);
    put(service::lockstep_device_shared_pointer, shared_pointer);
    return made;
  }();
  return table.data();
}

}  // namespace lockstep::detail::cpu::checked
