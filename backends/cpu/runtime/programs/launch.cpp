#include "launch.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstring>
#include <utility>

#include <lockstep/cpu/steps.hpp>

#include "api/device_state.hpp"
#include "memory/allocations.hpp"
#include "registry.hpp"
#include "scheduler/block_scheduler.hpp"
#include "streams/commands.hpp"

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
  in_vectors = true;
  blocks_in_vectors = count;
  const bool has_run = launch.code.run_blocks(context_for(launch), launch.arguments, &blocks_in_vectors);
  in_vectors = false;
  if (!has_run) run_along_x_by_calls(count);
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

/// Whether any two of those words of the arguments may point into one allocation, or to the end of it.
bool may_overlap(const std::byte* arguments, unsigned long long words) {
  std::array<const allocation_record*, 128> seen;  // NOLINT(*-member-init)
  for (auto* end = seen.begin(); words != 0; words &= words - 1) {
    const std::byte* pointer = nullptr;
    std::memcpy(static_cast<void*>(&pointer), arguments + sizeof pointer * std::countr_zero(words), sizeof pointer);
    if (pointer == nullptr) continue;
    const allocation_record* const own = find_allocation(pointer).get();
    if (own == nullptr || own->kind == allocation_kind::mapped || own->kind == allocation_kind::imported) return true;
    const allocation_record* const before = find_allocation(pointer - 1).get();
    if (std::any_of(seen.begin(), end, [&](const auto* each) { return each == own || each == before; })) return true;
    *end++ = own;
    if (before != nullptr) *end++ = before;
  }
  return false;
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

// Its earlier launches may not have run when it was bound, and a graph binds it only once.
void run_checked(const kernel_command& command, void (*run)(const kernel_command&, const bound_kernel&)) {
  compiled_launch launch = *static_cast<const compiled_launch*>(command.kernel.body);
  bound_kernel kernel = command.kernel;
  kernel.body = &launch;
  if (launch.code.run_blocks == nullptr && command.order.kind == thread_order::forward) {
    const cudaError_t status = loading_call([&] {
      const kernel_code split = launch.kernel.owner.code_for(launch.kernel, command.config, false);
      if (split.run_blocks == nullptr) return cudaSuccess;
      launch.code.run_blocks = split.run_blocks;
      launch.code.path = split.path;
      kernel.run_along_x = run_compiled_blocks;
      return cudaSuccess;
    });
    if (status != cudaSuccess) return void(set_sticky_error(status));
  }
  const auto start = std::chrono::steady_clock::now();
  run(command, kernel);
  const double size = 1 + static_cast<double>(launch.code.instructions) / 1000;
  const std::chrono::duration<double> to_split(0.05 * size * size);
  launch.kernel.splitting_repaid += (std::chrono::steady_clock::now() - start) / to_split;
}

cudaError_t bind_arguments(kernel_record& kernel, const grid_config& config, void** arguments, kernel_command& made) {
  const manifest::kernel& facts = kernel.facts;
  if (arguments == nullptr && !facts.parameters.empty()) return cudaErrorInvalidValue;
  program& owner = kernel.owner;
  const bool checked = owner.is_checked();
  made.config = config;
  made.kernel = {.name = facts.title.c_str(),
                 .body = nullptr,
                 .run_along_x = nullptr,
                 .run_thread = checked ? watcher->thread_runner() : run_compiled_thread,
                 .is_compiled = true,
                 .is_checked = checked,
                 .keeps_pace = facts.static_shared_bytes + config.shared_bytes != 0 && !checked,
                 .static_shared_bytes = facts.static_shared_bytes};
  if (const cudaError_t refusal = check_launch(config, made.kernel, kernel.limits()); refusal != cudaSuccess)
    return refusal;

  // One allocation holds the launch, the address of each argument, and the arguments.
  const std::size_t count = facts.parameters.size();
  const std::size_t alignment = std::max(facts.argument_alignment, alignof(compiled_launch));
  const std::size_t start = (sizeof(compiled_launch) + count * sizeof(void*) + alignment - 1) / alignment * alignment;
  const std::size_t bytes = count == 0 ? 0 : facts.parameters.back().offset + facts.parameters.back().bytes;
  const std::shared_ptr<void> body = allocate_body(start + bytes, alignment);
  std::byte* const buffer = static_cast<std::byte*>(body.get()) + start;
  auto* const launch = new (body.get())
      compiled_launch{kernel, {}, buffer, owner.symbols(), checked ? watcher->services() : runtime_services()};
  made.body = body;
  made.kernel.body = launch;
  made.arguments = reinterpret_cast<void**>(launch + 1);
  for (std::size_t i = 0; i < count; ++i)
    made.arguments[i] = std::memcpy(buffer + facts.parameters[i].offset, arguments[i], facts.parameters[i].bytes);

  kernel_code& code = launch->code;
  code =
      made.order.kind == thread_order::forward ? owner.code_for(kernel, config, false) : owner.code_on_fibers(kernel);
  if (may_overlap(buffer, code.distinct_buffers)) code = owner.code_for(kernel, config, true);
  if (const cudaError_t refusal = reserve_stack(code.local_bytes); refusal != cudaSuccess) return refusal;
  if (config.grid.x > fast_blocks) code.run_thread = owner.code_on_fibers(kernel).run_thread;
  if (code.run_blocks != nullptr) made.kernel.run_along_x = run_compiled_blocks;
  return cudaSuccess;
}

}  // namespace lockstep::detail::cpu
