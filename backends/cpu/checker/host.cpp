#include "host.hpp"

#include "baton.hpp"
#include "device_pages.hpp"
#include "loans.hpp"
#include "readers.hpp"
#include "scheduler/block_scheduler.hpp"
#include "sites.hpp"
#include "sources.hpp"
#include "streams/tasks.hpp"
#include "transfers.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

/// The running thread, or else the host.
actor caller() { return this_block != nullptr ? actor::of(this_block->threads[thread_rank()]) : actor{}; }

/// Under Thrust's OpenMP system its algorithms are host code, which on a GPU would take their turn in a stream.
bool is_host_the_device() { return runs_at_once() && !is_launch_blocking(); }

void examine_for_host(const region& memory, stamp earlier, const access& made) {
  if (!clash(earlier.kind(), made.kind) || host_has_waited_for(earlier.time())) return;
  const actor other = actor::of(earlier);
  find({word::race, unwound_site(), earlier.place(), 0, other.work->origin}, [&] {
    return account{{},
                   access_text(made.kind, made.at, made.bytes, &memory),
                   "it has not waited for " + other.text() + ", which " + deed_of(other, earlier.kind()),
                   &memory,
                   other};
  });
}

void report_device_pointer(const std::string& deed, const region* memory) {
  find({word::device_pointer, unwound_site()},
       [&] { return account{{}, deed + ", which only the device can reach", "", memory}; });
}

}  // namespace

void check_host_access(address at, std::size_t bytes, use kind) {
  const baton held;
  if (is_device_page(at)) open_device_pages();
  const region* const memory = admit_range(at, bytes);
  if (memory == nullptr) {
    const region* const start = region_at(at);
    judge_stray({}, {at, bytes, kind, unwound_site()},
                start != nullptr && start->live ? start->start + start->bytes : at);
    return;
  }
  if (is_host_the_device() || !is_plain(kind)) make_host_wait_for_all();  // A poll may see any work end.
  if (memory->kind == region_kind::device && !is_host_the_device()) {
    report_device_pointer(access_text(kind, at, bytes, memory), memory);
  } else if (is_plain(kind) && !all_settled) {
    stamp_transfers(host_clock(), at, bytes);
    if (writes(kind)) cancel_loans(at, bytes);
    for_each_record(at, bytes, [&](record past) {
      examine_for_host(*memory, past.write(), {at, bytes, kind, 0});
      for_each_reader(past, [&](stamp reader) { examine_for_host(*memory, reader, {at, bytes, kind, 0}); });
    });
  }
  if (kind != use::write && !catch_up(at, bytes)) zero_unwritten(at, bytes);
  if (writes(kind)) mark_written(at, bytes);
}

bool handle_host_fault(address at, const void* code) {
  if (!is_device_page(at)) return false;
  open_device_pages();
  if (is_host_the_device() || is_runtime_at_work(code)) return true;
  const region* const memory = region_near(at, std::size_t{1} << 25);
  const std::string deed = access_text(use::read, at, 1, memory);
  report_device_pointer("touches the byte" + deed.substr(deed.find(" at ")), memory);
  return true;
}

void report_twin(const char* name, bool writes) {
  report_device_pointer(std::string(writes ? "writes" : "reads") + " the variable " + name, nullptr);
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
