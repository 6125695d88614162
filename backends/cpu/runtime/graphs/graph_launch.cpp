// Turns a launch of an executable graph into tasks: one for each node, so that branches are independent.
#include "capture.hpp"
#include "conditions.hpp"
#include "executable.hpp"
#include "footprint.hpp"
#include "memory_nodes.hpp"

using namespace lockstep::detail::cpu;

namespace {

task_ptr submit_plan(const plan& whole, const task_ptr& start);

void run_conditional(const conditional_work& work, const std::vector<plan>& bodies) {
  do {
    const unsigned value = work.value->value;
    const std::size_t chosen = work.type == cudaGraphCondTypeSwitch ? value : value == 0 ? 1 : 0;
    if (chosen >= bodies.size() || sticky_error() != cudaSuccess) return;
    const task_ptr end = submit_plan(bodies[chosen], nullptr);
    wait_for(end);
    note_waited(end);
  } while (work.type == cudaGraphCondTypeWhile);
}

void run_work(const node_work& work) {
  if (const auto* const kernel = std::get_if<kernel_work>(&work)) run_command(kernel->launch);
  if (const auto* const copy = std::get_if<copy_command>(&work)) run_command(*copy);
  if (const auto* const set = std::get_if<set_command>(&work)) run_command(*set);
  if (const auto* const host = std::get_if<host_command>(&work)) run_command(*host);
  if (const auto* const freed = std::get_if<free_work>(&work)) freed->memory->offer_pages();
}

/// Only events need `streams_mutex`, and a conditional node's bodies have none.
task_ptr submit_node(const plan_node& node, std::span<const task_ptr> after) {
  const node_work& work = *node.work;
  switch (node.is_enabled ? type_of(work) : cudaGraphNodeTypeEmpty) {
    case cudaGraphNodeTypeEmpty:
    case cudaGraphNodeTypeMemAlloc:
      return submit_task(nullptr, after);
    case cudaGraphNodeTypeGraph:
      return submit_plan(node.bodies.front(), submit_task(nullptr, after));
    case cudaGraphNodeTypeEventRecord:
      return record_after(*std::get<record_work>(work).event, after);
    case cudaGraphNodeTypeWaitEvent:
      return wait_after(*std::get<wait_work>(work).event, after);
    case cudaGraphNodeTypeConditional:
      return submit_task(
          [choice = std::get<conditional_work>(work), bodies = node.bodies] { run_conditional(choice, bodies); },
          after);
    default:
      return submit_task([shared = node.work] { run_work(*shared); }, after,
                         std::holds_alternative<host_command>(work) ? runs_on::own_thread : runs_on::any_thread);
  }
}

task_ptr submit_plan(const plan& whole, const task_ptr& start) {
  std::vector<task_ptr> tasks(whole.nodes.size());
  std::vector<task_ptr> after;
  task_ptr latest = start;
  for (const std::size_t index : whole.order) {
    after.clear();
    for (const std::size_t earlier : whole.nodes[index].after) after.push_back(tasks[earlier]);
    if (after.empty()) after.push_back(start);
    latest = tasks[index] = submit_node(whole.nodes[index], after);
  }
  if (whole.ends.size() <= 1) return latest;
  after.clear();
  for (const std::size_t index : whole.ends) after.push_back(tasks[index]);
  return submit_task(nullptr, after);
}

/// What a launch needs besides the work of its nodes.
struct launch_needs {
  void gather(const plan& whole) {
    kept.insert(kept.end(), whole.user_objects.begin(), whole.user_objects.end());
    for (const std::size_t index : whole.order) {
      const plan_node& node = whole.nodes[index];
      memory.add(*node.work);
      if (is_memory(*node.work)) kept.push_back(node.work);
      if (const auto* const conditional = std::get_if<conditional_work>(node.work.get())) {
        kept.push_back(conditional->value);
        if (conditional->value->initial) reset.push_back(conditional->value.get());
      }
      for (const plan& body : node.bodies) gather(body);
    }
  }

  memory_traffic memory;
  std::vector<condition*> reset;
  std::vector<std::shared_ptr<const void>> kept;  ///< Until the launch has ended.
};

cudaError_t submit_launch(executable_state& executable, stream_state& stream, std::vector<task_ptr> after,
                          task_ptr& end) {
  launch_needs needs;
  needs.gather(executable.whole);
  const bool frees_first = (executable.flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0;
  if (const cudaError_t refusal = needs.memory.reserve(stream, frees_first, after)) return refusal;

  end = wait_after(executable.launched, after);
  if (!needs.reset.empty()) {
    const auto reset = [all = std::move(needs.reset)] {
      for (condition* each : all) each->value = each->initial.value_or(0);
    };
    end = submit_task(reset, {&end, 1}, runs_on::readiness);
  }
  end = submit_plan(executable.whole, end);
  if (!needs.kept.empty()) end = submit_task([kept = std::move(needs.kept)] {}, {&end, 1});
  end = record_after(executable.launched, {&end, 1});
  needs.memory.commit(stream, end);
  return cudaSuccess;
}

}  // namespace

extern "C" {

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return stream_call(stream, [&](stream_state& queue) {
    cudaError_t status = check_not_captured(queue);
    if (status != cudaSuccess) return status;
    append(queue, [&](std::span<const task_ptr> after) {
      task_ptr end;
      status = exists(executable) ? submit_launch(*executable, queue, {after.begin(), after.end()}, end)
                                  : cudaErrorInvalidValue;
      return status == cudaSuccess ? end : submit_task(nullptr, after);
    });
    return status;
  });
}

// The kernels' code was finished when their nodes were made, so there is nothing to upload.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  const cudaError_t refusal = stream_call(stream, check_not_captured);
  return refusal != cudaSuccess ? refusal : graph_call(executable, [](const executable_state&) { return cudaSuccess; });
}

}  // extern "C"
