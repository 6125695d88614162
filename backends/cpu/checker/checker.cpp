// The checker, as the runtime sees it.
#include <cstring>

#include <lockstep/runtime/kernel_name.hpp>

#include "baton.hpp"
#include "host.hpp"
#include "library_calls.hpp"
#include "order.hpp"
#include "races.hpp"
#include "scheduler/block_scheduler.hpp"
#include "services.hpp"
#include "sites.hpp"
#include "sources.hpp"
#include "waits.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

region_kind kind_of(allocation_kind kind) {
  constexpr std::array kinds = {region_kind::device,      region_kind::pinned,     region_kind::managed,
                                region_kind::kernel_heap, region_kind::registered, region_kind::variable,
                                region_kind::device};
  return kinds.at(static_cast<std::size_t>(kind));
}

address address_of(const void* pointer) { return reinterpret_cast<address>(pointer); }

class checker_watcher final : public runtime_watcher {
 public:
  void* allocate(std::size_t bytes, std::size_t alignment, allocation_kind kind) override {
    const baton held;
    region* const made = allocate_region(bytes, alignment, kind_of(kind));
    if (made == nullptr) return nullptr;
    made->allocated = unwound_site();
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
    freed->freed = unwound_site();
    free_region(*freed);
  }

  void reset() override {
    const baton held;
    make_host_wait_for_all();
    mark_all_as_reset();
  }

  void refuse_free(const void* pointer) override {
    const baton held;
    report_bad_free(address_of(pointer));
  }

  bool admit(const void* pointer, std::size_t offset, std::size_t bytes) override {
    const baton held;
    return admit_transfer(address_of(pointer), offset, bytes);
  }

  void transferred(cudaStream_t stream, std::size_t width, std::size_t rows,
                   const std::function<transfer_row(std::size_t)>& row) override {
    const baton held;
    note_transfer(stream_name::of(stream), width, rows, row);
  }

  void library_call(const char* name, cudaStream_t stream, const std::function<void(const admission&)>& run) override {
    const baton held;
    watch_library_call(name, stream_name::of(stream), run);
  }

  void host_access(const void* pointer, std::size_t bytes, bool writes, bool is_plain) override {
    note_from_host(pointer, bytes, writes, is_plain);
  }

  void record(cudaEvent_t event, cudaStream_t stream) override {
    const baton held;
    record_event(event, stream_name::of(stream));
  }

  void stream_waits(cudaStream_t stream, cudaEvent_t event) override {
    const baton held;
    make_stream_wait(stream_name::of(stream), event);
  }

  void host_waits(cudaStream_t stream) override {
    const baton held;
    make_host_wait(stream_name::of(stream));
  }

  void host_waits(cudaEvent_t event) override {
    const baton held;
    make_host_wait(event);
  }

  void host_waits_for_device() override {
    const baton held;
    make_host_wait_for_all();
  }

  void launch(grid_job& job, const std::function<void()>& run) override {
    const baton held;
    const auto work = std::make_shared<checked::launch>();
    work->kernel = kernel_name(job.kernel.name);
    work->stream = stream_name::of(job.config.stream);
    work->grid = job.config.grid;
    work->block = job.config.block;
    work->origin = unwound_site();
    submit(*work);
    if (work->alone) forget_flags(0, ~std::size_t{0});
    if (job.kernel.is_checked) job.watched = &work;
    baton::put_down(run);
    finish(*work);
    report_suspects();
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
    if (this_block == nullptr) return wait();
    const epoch left = tick();
    baton::put_down(wait);
    if (now != left) this_block->turn = start_turn(this_block->work, this_block->number, this_block->first);
  }

  void deadlock(unsigned rank) override {
    if (this_block != nullptr) report_deadlock(rank);
  }

  void service_access(const void* pointer, std::size_t bytes, service_use how) override {
    thread* const self = watched_thread;
    if (self == nullptr || bytes == 0 || how == service_use::copy_begins) return;
    const unwatched checker;
    check_access(*self, {reinterpret_cast<address>(pointer), bytes, how == service_use::read ? use::read : use::write,
                         self->calls_at});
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

  const any_function* services() override { return checked_services(); }
  any_function thread_runner() override { return run_thread; }

  std::vector<checker::report> take_reports() override {
    const baton held;
    return checked::take_reports();
  }

 private:
  static inline thread_local unsigned nesting = 0;
};

}  // namespace

extern "C" runtime_watcher* lockstep_make_checker() {
  start_shadow();
  fail_at_exit();
  return &lasting<checker_watcher>();
}

}  // namespace lockstep::detail::cpu::checked
