// A program of device code in this process: its variables, and its kernels' code, each made when it is first needed.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include <lockstep/cpu/grid.hpp>

#include "abi.hpp"
#include "api/devices.hpp"
#include "manifest.hpp"

namespace lockstep::detail::cpu {

class program;

/// What cudaFuncSetAttribute has set, or else -1. As on a GPU, it outlasts a reset.
struct kernel_choices {
  std::atomic<int> dynamic_shared_bytes = -1;
  std::atomic<int> carveout = -1;
  std::atomic<int> carveout_of_cache = -1;  ///< What cudaFuncSetCacheConfig stands for.

  [[nodiscard]] int wanted_carveout() const { return carveout >= 0 ? carveout : carveout_of_cache; }
};

struct kernel_record {
  program& owner;
  const manifest::kernel& facts;
  per_device<kernel_choices> by_device = {};
  std::optional<std::size_t> local_bytes = {};  ///< If they were asked for before it had code.
  /// The time that it has run under the checker, as a share of what splitting it would take.
  std::atomic<double> splitting_repaid = 0;

  // Both on the current device.
  kernel_choices& choices() { return by_device.at(current_device()); }
  [[nodiscard]] launch_limits limits() const;
};

/// The program was built for a newer card, and has said so.
struct no_image_for_card : std::exception {};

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

  /// Throws `no_image_for_card` unless the card can run it. `wanted` is the kernel or variable that was asked for.
  void require_card(const std::string& wanted);

  /// The host reads and writes a managed variable in place, so it lies in the host's twin.
  void place_managed(std::size_t symbol, void* twin) { twins_.at(symbol) = twin; }

  /// The address of each symbol on the current device.
  void* const* symbols();

  /// After the current device was reset, gives its variables their first values again.
  void reset();

  [[nodiscard]] bool has_constant_at(const void* address) const;

  /// Has `run_blocks` if blocks of that shape can run in vectors, and else `run_thread`. Unless its buffers
  /// `may_overlap`, it may have `distinct_buffers`.
  kernel_code code_for(const kernel_record& kernel, const grid_config& config, bool may_overlap);
  kernel_code code_on_fibers(const kernel_record& kernel);

  std::size_t local_bytes_of(kernel_record& kernel);

 private:
  using shape = std::array<unsigned, 3>;

  struct device_copy {
    std::vector<void*> addresses;
    std::atomic<bool> is_ready = false;
  };

  explicit program(manifest contents);
  void* place_variable(const manifest::symbol& variable, void* twin);
  void initialise(bool after_reset);
  [[nodiscard]] std::size_t number_of(const kernel_record& kernel) const;
  const void* finish_part(std::vector<std::string> request);
  [[nodiscard]] bool is_worth_splitting(const kernel_record& kernel, const grid_config& config) const;
  kernel_code code_of(const kernel_record& kernel, shape block, bool may_overlap = true);

  std::string image_;
  std::string isa_;
  const finished_program* finished_ = nullptr;
  manifest manifest_;
  std::deque<kernel_record> kernels_;

  std::mutex mutex_;
  per_device<device_copy> copies_;
  std::vector<void*> twins_;  ///< By symbol; null unless it is managed.
  std::vector<std::unique_ptr<void, void (*)(void*)>> storage_;
  std::atomic<bool> has_named_card_ = false;
  std::vector<std::map<std::pair<shape, bool>, kernel_code>>
      code_;  ///< By kernel, shape and whether buffers may overlap.
};

}  // namespace lockstep::detail::cpu
