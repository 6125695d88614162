// The work of a library such as cuBLAS. Streams, graphs and the checker take it for a kernel.
#pragma once

#include <cstddef>
#include <functional>

#include <lockstep/cpu/runtime_types.h>

namespace lockstep::detail::cpu {

struct kernel_command;

/// `count` runs of `width` bytes, each `pitch` after the last.
struct memory_use {
  const void* start;
  std::size_t width;
  std::size_t count;
  std::size_t pitch;
  bool writes;
};

/// Whether that memory may be used so. If not, the fault has been reported.
using admission = std::function<bool(const memory_use&)>;

/// What the work has while it runs.
class library_run {
 public:
  library_run(const admission& admits, unsigned cores) : admits_(admits), cores_(cores) {}

  /// The work names all that it will read, and then all that it will write. At a fault this ends it, by throwing.
  void use(const memory_use& memory) const;

  /// Calls `piece` with each number below `count`, on several cores.
  void share(std::size_t count, const std::function<void(std::size_t)>& piece) const;

 private:
  const admission& admits_;
  unsigned cores_;
};

using library_work = std::function<void(const library_run&)>;

/// `name` lasts as long as the process. This leaves the last error alone.
cudaError_t submit_library_work(cudaStream_t stream, const char* name, library_work work);

void run_library_work(const kernel_command& launch);

}  // namespace lockstep::detail::cpu
