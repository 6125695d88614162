#include "launch.hpp"

#include <sys/mman.h>

#include <cstring>
#include <utility>

#include <lockstep/cpu/steps.hpp>

#include "api/device_state.hpp"
#include "registry.hpp"
#include "scheduler/block_scheduler.hpp"

namespace lockstep::detail::cpu {
namespace {

/// Zeroed pages, between two that fault.
class guarded_pages {
 public:
  guarded_pages() = default;
  guarded_pages(const guarded_pages&) = delete;
  guarded_pages& operator=(const guarded_pages&) = delete;
  ~guarded_pages() { unmap(); }

  /// Keeps nothing of what it held.
  void grow_to(std::size_t wanted) {
    if (wanted <= bytes.size()) return;
    unmap();
    wanted = (wanted + guard - 1) / guard * guard;
    void* const mapping = mmap(nullptr, wanted + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping != MAP_FAILED) bytes = {static_cast<std::byte*>(mapping) + guard, wanted};
    if (bytes.empty() || mprotect(bytes.data(), wanted, PROT_READ | PROT_WRITE) != 0) {
      unmap();
      fault(cudaErrorLaunchOutOfResources);
    }
  }

  std::span<std::byte> bytes;

 private:
  static constexpr std::size_t guard = std::size_t{64} * 1024;

  void unmap() {
    if (!bytes.empty()) munmap(bytes.data() - guard, bytes.size() + 2 * guard);
    bytes = {};
  }
};

struct worker_memory {
  guarded_pages shared;
  guarded_pages scratch;
  kernel_context context{};
};

__thread worker_memory* own_memory;

[[gnu::noinline]] void make_own_memory() {
  // The destructors of globals may launch kernels after the main thread's has gone. They get one that stays.
  thread_local const struct owner {
    ~owner() { delete std::exchange(own_memory, nullptr); }
  } own;
  worker_memory& made = *(own_memory = new worker_memory);
  made.shared.grow_to(dynamic_shared_offset + max_dynamic_shared_bytes);
  const auto words = [](index3& index) { return reinterpret_cast<unsigned*>(&index); };
  made.context = {
      {words(threadIdx), words(blockIdx), words(blockDim), words(gridDim)}, made.shared.bytes.data(), nullptr, nullptr};
}

const compiled_launch& running() { return *static_cast<const compiled_launch*>(running_body); }

kernel_context* context_for(const compiled_launch& launch) {
  if (own_memory == nullptr) make_own_memory();
  own_memory->context.symbols = launch.symbols;
  own_memory->context.services = launch.services;
  return &own_memory->context;
}

void run_compiled_thread() {
  call_thread();
  if (block.running != nullptr) finish_block();
}

void run_compiled_blocks(unsigned count) {
  const compiled_launch& launch = running();
  block.running = nullptr;
  if (!launch.code.run_blocks(context_for(launch), launch.arguments, count)) run_along_x_by_calls(count);
}

/// Vector code comes without the code of one thread, which only finding a fault's thread then needs.
[[gnu::noinline]] void call_late_thread(const compiled_launch& launch) {
  kernel_code code{};
  const cudaError_t status = loading_call([&] {
    code = launch.kernel.owner.code_on_fibers(launch.kernel);
    return cudaSuccess;
  });
  if (status != cudaSuccess) fault(status);
  code.run_thread(context_for(launch), launch.arguments);
}

}  // namespace

void call_thread() {
  const compiled_launch& launch = running();
  launch.code.run_thread != nullptr ? launch.code.run_thread(context_for(launch), launch.arguments)
                                    : call_late_thread(launch);
}

const compiled_launch* running_launch() {
  return in_kernel() && running_job().kernel.is_compiled ? &running() : nullptr;
}

std::span<std::byte> shared_arena() {
  return own_memory != nullptr ? own_memory->shared.bytes : std::span<std::byte>();
}
std::span<std::byte> vector_scratch() {
  return own_memory != nullptr ? own_memory->scratch.bytes : std::span<std::byte>();
}

/// Where vector code keeps its threads' arrays, and the values that live across a barrier.
extern "C" void* lockstep_scratch(std::size_t bytes) {
  own_memory->scratch.grow_to(bytes);
  return own_memory->scratch.bytes.data();
}

cudaError_t launch_kernel(kernel_record& kernel, const grid_config& config, void** arguments) {
  const manifest::kernel& facts = kernel.facts;
  if (arguments == nullptr && !facts.parameters.empty()) return cudaErrorInvalidValue;
  if (const cudaError_t refusal = check_launch(config, kernel.limits()); refusal != cudaSuccess) return refusal;

  const std::size_t bytes =
      facts.parameters.empty() ? 0 : facts.parameters.back().offset + facts.parameters.back().bytes;
  std::size_t room = bytes + facts.argument_alignment;
  void* buffer = __builtin_alloca(room);
  std::align(facts.argument_alignment, bytes, buffer, room);
  for (const auto& [offset, size] : facts.parameters)
    std::memcpy(static_cast<std::byte*>(buffer) + offset, *arguments++, size);

  program& owner = kernel.owner;
  const bool checked = owner.is_checked();
  const kernel_code code =
      chosen_order.kind == thread_order::forward ? owner.code_for(kernel, config.block) : owner.code_on_fibers(kernel);
  compiled_launch launch{kernel, code, buffer, owner.symbols(), checked ? watcher->services() : runtime_services()};
  if (config.grid.x > fast_blocks) launch.code.run_thread = owner.code_on_fibers(kernel).run_thread;
  return run_grid(config,
                  {.name = facts.title.c_str(),
                   .body = &launch,
                   .run_along_x = code.run_blocks != nullptr ? run_compiled_blocks : nullptr,
                   .run_thread = checked ? watcher->thread_runner() : run_compiled_thread,
                   .is_compiled = true,
                   .is_checked = checked,
                   .keeps_pace = facts.static_shared_bytes + config.shared_bytes != 0 && !checked},
                  kernel.limits());
}

}  // namespace lockstep::detail::cpu
