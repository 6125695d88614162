// Launches kernels and lambdas, on the backend that this source is compiled for.
#pragma once

#include <cstddef>
#include <source_location>
#include <utility>

#include <lockstep/kernel/dialect.hpp>
#include <lockstep/kernel/dynamic_shared.hpp>
#include <lockstep/kernel/launch_config.hpp>

namespace lockstep {

/// The backend's best shape for a kernel that loops over `grid_items(items)` and takes blocks of up to 256 threads.
/// All its blocks fit the device at once, so the launch may be made cooperative.
template <auto Kernel>
launch_config resident(std::size_t items, const std::source_location& where = std::source_location::current()) {
  launch_config config{.grid = 1, .block = 1, .where = where};
  const cudaError_t status =
      detail::resident_shape(reinterpret_cast<const void*>(Kernel), items, config.grid.x, config.block.x);
  detail::check(detail::this_backend, status, "choosing a launch shape", where);
  return config;
}

namespace detail {

template <auto Kernel>
const char* signature_naming() {
  return __PRETTY_FUNCTION__;
}

template <auto Kernel, class = decltype(Kernel)>
struct launcher {
  static_assert(sizeof(Kernel) == 0, "a kernel is a __global__ function that returns void");
};

template <auto Kernel, bool Noexcept, class... Parameters>
struct launcher<Kernel, void (*)(Parameters...) noexcept(Noexcept)> {
  void operator()(const launch_config& config, Parameters... arguments) const {
    require_backend(current_backend(), this_backend, "the kernel", config.where);
    if (config.grid.x == 0 || config.grid.y == 0 || config.grid.z == 0) return;
    auto* const stream = static_cast<cudaStream_t>(config.stream.handle(this_backend, config.where));
    const char* const name = signature_naming<Kernel>();
    const cudaError_t status = start_kernel<Kernel>(config.grid, config.block, config.shared_bytes, stream,
                                                    config.cooperative, name, arguments...);
    check_launch(this_backend, status, name, config.where);
  }
};

template <class Lambda>
__global__ void lambda(Lambda body) {
  body();
}

}  // namespace detail

/// Starts `Kernel`, whose arguments convert as in a call. An empty grid does nothing.
/// Throws if the launch is refused. A fault inside the kernel is thrown by the next call that waits for it.
template <auto Kernel, class... Arguments>
void launch(const launch_config& config, Arguments&&... arguments) {
  detail::launcher<Kernel>{}(config, std::forward<Arguments>(arguments)...);
}

/// Starts `body`, a `[=] __device__ () { ... }`, as a kernel.
template <class Lambda>
void launch(const launch_config& config, const Lambda& body) {
  launch<detail::lambda<Lambda>>(config, body);
}

}  // namespace lockstep
