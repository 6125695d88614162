// The checker, as the runtime sees it.
#include <cstring>

#include <lockstep/cpu/api/error.h>
#include <lockstep/runtime/kernel_name.hpp>

#include "api/status.hpp"
#include "baton.hpp"
#include "coverage.hpp"
#include "device_pages.hpp"
#include "ending.hpp"
#include "faults/fault_signals.hpp"
#include "host.hpp"
#include "loans.hpp"
#include "locks.hpp"
#include "order.hpp"
#include "pools.hpp"
#include "results.hpp"
#include "scheduler/block_scheduler.hpp"
#include "services.hpp"
#include "sites.hpp"
#include "sources.hpp"
#include "system.hpp"
#include "transfers.hpp"
#include "waits.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

region_kind kind_of(allocation_kind kind) {
  constexpr std::array kinds = {region_kind::device,      region_kind::pinned,     region_kind::managed,
                                region_kind::kernel_heap, region_kind::registered, region_kind::variable,
                                region_kind::device};
  return kinds.at(static_cast<std::size_t>(kind));
}

/// Whoever runs `lockstep check` takes a quiet run to cover all kernels.
void note_unchecked(const launch& work) {
  cancel_loans(0, ~std::size_t{0});
  if (support::environment_variable("LOCKSTEP_CHECK").empty()) return;
  find({word::unchecked, work.origin}, [&] {
    return account{{}, "launches " + work.kernel + ", which was built as host loops, or ahead of time without CHECK"};
  });
}

/// The runtime has said why. A program that ignores errors would else pass for checked.
void warn_of_stop(const launch& work) {
  if (has_reports()) return;
  find({word::unchecked, work.origin}, [&] {
    return account{{},
                   "launches " + work.kernel + ", which stops with " + cudaGetErrorName(sticky_error()) +
                       ", and no later work runs"};
  });
}

class checker_watcher final : public runtime_watcher {
 public:
  void* allocate(std::size_t bytes, std::size_t alignment, allocation_kind kind) override {
    const baton held;
    region* const made = allocate_region(bytes, alignment, kind_of(kind));
    if (made == nullptr) return nullptr;
    made->allocated = unwound_site();
    if (kind == allocation_kind::device) fault_watch{};  // Its handler hears of the host's touching that memory.
    return reinterpret_cast<void*>(made->start);
  }

  void adopt(const allocation_record& record) override {
    const baton held;
    const address start = address_of(record.start);
    if (region_at(start) != nullptr) return;
    forget(start, record.bytes);
    add_region({start, record.bytes, kind_of(record.kind), unwound_site()}).is_mapped =
        record.kind == allocation_kind::mapped;
  }

  void release(const allocation_record& record) override {
    const baton held;
    region* const freed = region_at(address_of(record.start));
    if (freed == nullptr || freed->kind == region_kind::variable) return;
    if (this_block == nullptr && running_task != nullptr) examine_free(freed->start);
    freed->freed = this_block == nullptr && running_task != nullptr ? (*running_task)->origin : unwound_site();
    forget_transfers(freed->start, freed->bytes);
    forget_pools(freed->start, freed->bytes);
    cancel_loans(freed->start, freed->bytes);
    free_region(*freed);
  }

  void reset() override {
    const baton held;
    make_host_wait_for_all();
    report_leaks();
    mark_all_as_reset();
  }

  void free_at_once(const void* pointer) override {
    const baton held;
    examine_free(address_of(pointer));
  }

  void allocate_in_order(const void* pointer) override {
    const baton held;
    note_ordered_allocation(address_of(pointer));
  }

  void refuse_free(const void* pointer) override {
    const baton held;
    report_bad_free(address_of(pointer));
  }

  bool admit(const void* pointer, std::size_t offset, std::size_t bytes) override {
    const baton held;
    return admit_transfer(address_of(pointer), offset, bytes);
  }

  void transferred(std::size_t width, std::size_t rows, const std::function<transfer_row(std::size_t)>& row) override {
    const baton held;
    note_transfer(width, rows, row);
  }

  void borrow(const watched_task& copy, const void* source, std::size_t bytes) override {
    const baton held;
    lend(copy, address_of(source), bytes, true);
  }

  void library_call(const char* name, const std::function<void(const admission&)>& run) override {
    const baton held;
    watch_library_call(name, run);
  }

  void service_access(const void* pointer, std::size_t bytes, service_use what) override {
    note_service_access(pointer, bytes, what);
  }

  void host_access(const void* pointer, std::size_t bytes, bool writes, bool is_plain) override {
    const use plain = writes ? use::write : use::read;
    const use signal = writes ? use::volatile_write : use::volatile_read;
    note_host_access(address_of(pointer), bytes, is_plain ? plain : signal);
  }

  void host_touches_twin(const char* name, bool writes) override {
    const baton held;
    report_twin(name, writes);
  }

  bool host_faults(const void* pointer, const void* code) override {
    const chunk* const shadow = find_chunk(address_of(pointer));
    if (shadow == nullptr || !shadow->is_for_device) return false;
    const baton held;
    return handle_host_fault(address_of(pointer), code);
  }

  void declare_pool(lockstep_pool_step step, const void* start, std::size_t bytes, const char* name) override {
    const baton held;
    checked::declare_pool(step, address_of(start), bytes, name);
  }

  void refuse_launch(const char* kernel, const grid_config& config, cudaError_t status) override {
    const baton held;
    note_refused_launch(kernel, config, status);
  }

  void read_last_error() override {
    const baton held;
    forget_own_refusals();
  }

  watched_task submit(std::span<const watched_task> after, const CUstream_st* stream) override {
    const baton held;
    return checked::submit(after, stream);
  }

  void run_task(const watched_task& task, const std::function<void()>& work) override {
    const baton held;
    open_device_pages();
    start(*task);
    const watched_task* const outer = std::exchange(running_task, &task);
    if (work) baton::put_down(work);
    running_task = outer;
    finish(*task);
    if (running_launches().empty()) close_device_pages();
  }

  void waited(const watched_task& task, bool to_its_end) override {
    const baton held;
    wait_for_work(*task, to_its_end);
  }

  void waited_for_all() override {
    const baton held;
    wait_for_all_work();
  }

  bool host_has_waited(const watched_task& task) override {
    const baton held;
    return task->is_known_to(host_clock());
  }

  // The function may tell the host's other threads, in ways that the checker does not see.
  void call_host() override {
    const baton held;
    make_host_wait((*running_task)->before);
  }

  void launch(grid_job& job, const std::function<void()>& run) override {
    const baton held;
    const watched_task& work = *running_task;
    work->kind = work_kind::kernel;
    work->kernel = kernel_name(job.kernel.name);
    work->grid = job.config.grid;
    work->block = job.config.block;
    if (work->alone) {
      forget_flags(0, ~std::size_t{0});
      forget_locks();
    } else {
      stamp_transfers(work->before);
    }
    job.kernel.is_checked ? void(job.watched = &work) : note_unchecked(*work);
    baton::put_down(run);
    report_suspects();
    if (sticky_error() != cudaSuccess) warn_of_stop(*work);
  }

  void enter(const grid_job& job) override {
    if (job.watched == nullptr) return;
    baton::take();
    if (nesting++ == 0) start_work(*job.watched, job.config.shared_bytes);
  }

  void leave(const grid_job& job) override {
    if (job.watched == nullptr) return;
    if (--nesting == 0) end_work();
    baton::give();
  }

  void stand_aside(const std::function<void()>& wait) override {
    this_block != nullptr ? let_others_run(wait) : wait();
  }

  void deadlock(unsigned rank) override {
    if (this_block != nullptr) report_deadlock(rank);
  }

  bool is_shared(const void* pointer) override {
    const baton held;
    const region* const memory = memory_at(address_of(pointer));
    return memory != nullptr && memory->is_shared();
  }

  void* add_variable(void* at, const manifest::symbol& variable) override {
    const baton held;
    if (at != nullptr) forget(address_of(at), variable.bytes);
    region* const made = at != nullptr ? &add_region({address_of(at), variable.bytes, region_kind::variable})
                                       : allocate_region(variable.bytes, variable.alignment, region_kind::variable);
    if (made == nullptr) give_up("there is no address space left for a device variable");
    made->name = variable.title;
    made->declared = variable.place;
    return at != nullptr ? at : std::memset(reinterpret_cast<void*>(made->start), 0, variable.bytes);
  }

  bool counts_lines() override { return is_counting_lines(); }

  void add_code(const unit_image& image) override {
    const baton held;
    add_coverage_points(image);
  }

  void add_stubs(std::span<const host_symbol> symbols) override {
    const baton held;
    for (const host_symbol& each : symbols) hide_function(address_of(each.address));
  }

  const any_function* services() override { return checked_services(); }
  any_function thread_runner() override { return run_thread; }

  std::vector<checker::report> take_reports() override {
    const baton held;
    report_refusals();
    return checked::take_reports();
  }

 private:
  static inline thread_local unsigned nesting = 0;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] runtime_watcher* lockstep_make_checker() {
  start_shadow();
  leave_file(".started", "");
  read_suppressions();
  watch_exit();
  return &lasting<checker_watcher>();
}

}  // namespace lockstep::detail::cpu::checked
