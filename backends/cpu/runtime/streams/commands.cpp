#include "commands.hpp"

#include "api/device_state.hpp"
#include "graphs/capture.hpp"
#include "scheduler/watcher.hpp"
#include "stream.hpp"

namespace lockstep::detail::cpu {

void run_on_host(const std::function<void()>& function) {
  flush_kernel_output();
  if (watcher != nullptr && sticky_error() == cudaSuccess) watcher->call_host();
  const host_function_scope scope;
  function();
}

void run_command(const command& what) {
  if (sticky_error() != cudaSuccess) return;
  if (const auto* const launch = std::get_if<kernel_command>(&what))
    (launch->library != nullptr ? run_library_work : run_kernel)(*launch);
  if (const auto* const copy = std::get_if<copy_command>(&what)) run_copy(copy->box);
  if (const auto* const set = std::get_if<set_command>(&what)) run_set(*set);
  if (const auto* const host = std::get_if<host_command>(&what)) run_on_host([host] { host->function(host->data); });
}

cudaError_t submit(stream_state& stream, command what, host_waits waits) {
  const auto* const launch = std::get_if<kernel_command>(&what);
  if (launch != nullptr && launch->device != stream.device) return cudaErrorInvalidResourceHandle;
  if (const auto status = capture_command(stream, what, waits)) return *status;
  // Host loops keep shared memory in the thread that runs them, and a test of another order brings a fresh one.
  const bool is_reordered = launch != nullptr && launch->order.kind != thread_order::forward;
  const runs_on where = std::holds_alternative<host_command>(what) ? runs_on::own_thread : runs_on::any_thread;
  const bool is_launch = launch != nullptr;
  const auto* const copy = std::get_if<copy_command>(&what);
  const std::span borrowed = copy != nullptr ? copy->borrowed : std::span<const std::byte>();
  const task_ptr added = enqueue(stream, [what = std::move(what)] { run_command(what); }, where);
  if (!borrowed.empty() && watcher != nullptr) watcher->borrow(watched_form(added), borrowed.data(), borrowed.size());
  if (waits != host_waits::never) wait_for(added), note_waited(added, waits == host_waits::for_end);
  if (is_launch_blocking()) return device_status();
  if (waits == host_waits::never && !is_reordered) return cudaSuccess;
  wait_for(added);
  if (is_launch) return cudaSuccess;
  flush_kernel_output();
  return device_status();
}

}  // namespace lockstep::detail::cpu
