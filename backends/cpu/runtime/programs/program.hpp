// A program of device code in this process: its variables, and its kernels' code, each made when it is first needed.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include <lockstep/cpu/grid.hpp>

#include "abi.hpp"
#include "manifest.hpp"

namespace lockstep::detail::cpu {

class program;

struct kernel_record {
  program& owner;
  const manifest::kernel& facts;
  std::atomic<int> dynamic_shared_bytes = -1;  ///< What the program has opted in to, if it has.
  std::atomic<int> carveout = -1;

  [[nodiscard]] launch_limits limits() const;
};

/// What fails here throws.
class program {
 public:
  /// Its kernels will be finished for `isa`, or if that is empty for `chosen_isa()`.
  explicit program(std::string image, std::string isa = "");
  explicit program(const finished_program& finished);
  program(const program&) = delete;
  program& operator=(const program&) = delete;
  ~program();

  [[nodiscard]] const manifest& contents() const { return manifest_; }
  kernel_record& kernel(std::size_t number) { return kernels_.at(number); }
  [[nodiscard]] bool is_checked() const;

  /// The host reads and writes a managed variable in place, so it lies in the host's twin.
  void place_managed(std::size_t symbol, void* twin) { addresses_.at(symbol) = twin; }

  /// The address of each symbol.
  void* const* symbols();

  /// After the device was reset, gives the variables their first values again.
  void reset();

  [[nodiscard]] bool has_constant_at(const void* address) const;

  /// Has `run_blocks` if blocks of that shape can run in vectors, and else `run_thread`.
  kernel_code code_for(const kernel_record& kernel, dim3 block);
  kernel_code code_on_fibers(const kernel_record& kernel);

 private:
  using shape = std::array<unsigned, 3>;

  explicit program(manifest contents);
  void initialise(bool managed_too);
  const void* finish_part(std::vector<std::string> request);
  kernel_code code_of(const kernel_record& kernel, shape block);

  std::string image_;
  std::string isa_;
  const finished_program* finished_ = nullptr;
  manifest manifest_;
  std::deque<kernel_record> kernels_;

  std::mutex mutex_;
  std::vector<void*> addresses_;
  std::vector<std::unique_ptr<void, void (*)(void*)>> storage_;
  std::atomic<bool> has_symbols_ = false;
  std::vector<std::map<shape, kernel_code>> code_;  ///< By kernel.
};

}  // namespace lockstep::detail::cpu
