#include "library_work.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdio>

#include "memory/allocations.hpp"
#include "scheduler/float_environment.hpp"
#include "scheduler/watcher.hpp"
#include "scheduler/workers.hpp"
#include "stream.hpp"

namespace lockstep::detail::cpu {
namespace {

struct refused_memory {};

/// Like a kernel, the work may touch whatever the process has.
bool is_mapped(const memory_use& memory) {
  const std::size_t bytes = (memory.count - 1) * memory.pitch + memory.width;
  if (const auto known = find_allocation(memory.start); known != nullptr && bytes <= known->bytes_from(memory.start))
    return true;
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(memory.start) % 4096;
  return msync(const_cast<char*>(static_cast<const char*>(memory.start)) - offset, offset + bytes, MS_ASYNC) == 0;
}

}  // namespace

void library_run::use(const memory_use& memory) const {
  if (memory.width != 0 && memory.count != 0 && !admits_(memory)) throw refused_memory{};
}

void library_run::share(std::size_t count, const std::function<void(std::size_t)>& piece) const {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> lacks_memory = false;
  const auto take_pieces = [&] {
    const default_float_modes modes;
    try {
      for (std::size_t index = 0; (index = next++) < count;) piece(index);
    } catch (const std::bad_alloc&) {
      lacks_memory = true;
    }
  };
  crew helpers(take_pieces);
  helpers.call(static_cast<unsigned>(std::clamp<std::size_t>(count, 1, cores_)) - 1);
  take_pieces();
  helpers.disband();
  if (lacks_memory) throw std::bad_alloc();
}

cudaError_t submit_library_work(cudaStream_t stream, const char* name, library_work work) {
  if (const cudaError_t status = device_status()) return status;
  const std::shared_ptr<stream_state> queue = find_stream(stream);
  if (queue == nullptr) return cudaErrorInvalidResourceHandle;
  kernel_command launch{};
  launch.kernel.name = name;
  launch.library = std::make_shared<library_work>(std::move(work));
  return submit(*queue, std::move(launch));
}

void run_library_work(const kernel_command& launch) {
  const char* const name = launch.kernel.name;
  const auto run = [&](const admission& admits) {
    try {
      const default_float_modes modes;
      (*launch.library)(library_run(admits, launch.cores));
    } catch (const refused_memory&) {  // NOLINT(bugprone-empty-catch): `admits` has reported it
    } catch (const std::bad_alloc&) {
      if (set_sticky_error(cudaErrorLaunchFailure)) std::fprintf(stderr, "lockstep: %s: out of memory\n", name);
    }
  };
  if (watcher != nullptr) return watcher->library_call(name, run);
  run([&](const memory_use& memory) {
    if (is_mapped(memory)) return true;
    if (set_sticky_error(cudaErrorIllegalAddress))
      std::fprintf(stderr, "lockstep: %s: illegal address, in the operand at %p\n", name, memory.start);
    return false;
  });
}

}  // namespace lockstep::detail::cpu
