#include "stub.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include "status.hpp"

namespace lockstep::detail::cpu {
namespace {

thread_local pending_launch* newest_launch = nullptr;
thread_local std::optional<kernel_facts>* open_inquiry = nullptr;

}  // namespace

pending_launch::pending_launch(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
    : pending_launch({grid, block, shared_bytes, stream, false}) {}

pending_launch::pending_launch(const grid_config& config, const char* name)
    : config(config), name(name), older(std::exchange(newest_launch, this)) {}

pending_launch::~pending_launch() {
  if (newest_launch == this) newest_launch = older;
}

bool answer_inquiry(const kernel_facts& facts) {
  if (open_inquiry == nullptr) return false;
  *open_inquiry = facts;
  return true;
}

__attribute__((noinline, no_sanitize("address", "undefined"))) std::optional<kernel_facts> inquire(const void* kernel) {
  std::optional<kernel_facts> facts;
  if (kernel == nullptr) return facts;
  // Where the stub takes its arguments to be. An unoptimised one may move them about before it answers.
  constexpr size_t max_parameter_bytes = size_t{33} * 1024;
  __asm__ volatile("" : : "r"(__builtin_alloca(max_parameter_bytes)) : "memory");
  open_inquiry = &facts;
  reinterpret_cast<void (*)()>(const_cast<void*>(kernel))();
  open_inquiry = nullptr;
  return facts;
}

launch_limits limits_of(const kernel_facts& facts) {
  const int opted_in = std::atomic_ref(facts.state->dynamic_shared_bytes_plus_one).load(std::memory_order_relaxed);
  const size_t unused = default_shared_bytes - std::min(default_shared_bytes, facts.state->static_shared_bytes);
  return {facts.max_threads, opted_in != 0 ? static_cast<size_t>(opted_in - 1) : unused};
}

void run_pending(const kernel_facts& facts, bound_kernel kernel) {
  pending_launch* const launch = newest_launch;
  if (launch == nullptr) {
    report(cudaErrorMissingConfiguration);
    return;
  }
  newest_launch = launch->older;
  if (launch->name != nullptr) kernel.name = launch->name;
  const bool has_arguments = kernel.body != nullptr;
  launch->status = has_arguments ? run_grid(launch->config, kernel, limits_of(facts)) : report(cudaErrorInvalidValue);
}

}  // namespace lockstep::detail::cpu
