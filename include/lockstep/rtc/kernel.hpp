// A kernel that was compiled at run time, and its launch. Plain C++ sources can use these too.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <lockstep/kernel/launch_config.hpp>
#include <lockstep/rtc/parameters.hpp>

namespace lockstep::rtc {
namespace detail {

struct loaded_kernel {
  const char* name;  ///< Lasts as long as the process: an error may name it after the kernel has gone.
  lockstep::backend backend;
  const void* handle;
  std::vector<unsigned> parameters;  ///< As parameters.hpp codes them.

  /// `codes` are those of the arguments.
  void launch(const launch_config& config, void** arguments, std::span<const unsigned> codes) const;
};

}  // namespace detail

/// Copies share the kernel, and keep its code loaded. Any host thread may launch it.
class kernel {
 public:
  explicit kernel(std::shared_ptr<const detail::loaded_kernel> loaded) : loaded_(std::move(loaded)) {}

  [[nodiscard]] std::string_view name() const { return loaded_->name; }
  [[nodiscard]] lockstep::backend backend() const { return loaded_->backend; }
  /// What that backend's `cudaFuncSetAttribute`, `cudaLaunchKernel` and their kin take for a kernel.
  [[nodiscard]] const void* handle() const { return loaded_->handle; }

  [[nodiscard]] const detail::loaded_kernel& detail_loaded() const { return *loaded_; }

 private:
  std::shared_ptr<const detail::loaded_kernel> loaded_;
};

}  // namespace lockstep::rtc

namespace lockstep {

/// As `resident<Kernel>`.
launch_config resident(const rtc::kernel& kernel, std::size_t items,
                       const std::source_location& where = std::source_location::current());

/// As `launch<Kernel>`, but nothing is converted. Throws `errc::bad_input` unless each argument has its parameter's
/// size, and is of its sort: a pointer, an integer, a floating-point number or an object.
template <class... Arguments>
void launch(const rtc::kernel& kernel, const launch_config& config, Arguments... arguments) {
  static_assert((std::is_trivially_copyable_v<Arguments> && ...), "a kernel's arguments are copied as bytes");
  void* addresses[] = {static_cast<void*>(std::addressof(arguments))..., nullptr};
  constexpr unsigned codes[] = {lockstep_parameters::lockstep_code<Arguments>::lockstep_value..., 0};
  kernel.detail_loaded().launch(config, addresses, {codes, sizeof...(Arguments)});
}

}  // namespace lockstep
