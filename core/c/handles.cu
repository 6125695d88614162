// Launches a kernel by its handle, with an array of its arguments' addresses.
#include <cstring>
#include <string>
#include <utility>

#include <lockstep/kernel/handle.hpp>

#include "entries.hpp"
#include "round_kernels.hpp"

namespace lockstep::c {
namespace {

template <class Parameter>
Parameter argument(void* const* arguments, std::size_t number) {
  if (arguments[number] == nullptr) {
    throw error(errc::bad_input, "arguments: the address of number " + std::to_string(number) + " is null");
  }
  Parameter value;
  std::memcpy(&value, arguments[number], sizeof(Parameter));  // NOLINT(bugprone-sizeof-expression): may be a pointer.
  return value;
}

struct known_kernel {
  void* (*handle)();
  void (*start)(const launch_config& config, void* const* arguments);
};

template <auto Kernel, class = decltype(Kernel)>
struct erased;

template <auto Kernel, class... Parameters>
struct erased<Kernel, void (*)(Parameters...)> {
  template <std::size_t... Number>
  static void unpack(const launch_config& config, void* const* arguments, std::index_sequence<Number...> /*numbers*/) {
    launch<Kernel>(config, argument<Parameters>(arguments, Number)...);
  }

  static void start(const launch_config& config, void* const* arguments) {
    unpack(config, arguments, std::index_sequence_for<Parameters...>());
  }

  static void* handle() { return detail::kernel_handle<Kernel>(); }

  static constexpr known_kernel known{handle, start};
};

/// In the order of `round_kernel`.
constexpr known_kernel kernels[]{erased<transition>::known, erased<branching_program>::known,
                                 erased<interpolate_and_observe>::known, erased<fix_last_variable>::known};

}  // namespace

void* handle_of(round_kernel kernel) { return kernels[static_cast<std::size_t>(kernel)].handle(); }

void launch_handle(void* handle, lockstep_dim3 grid, lockstep_dim3 block, void* const* arguments,
                   std::size_t shared_bytes, stream_view stream) {
  const launch_config config{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes, stream};
  for (const known_kernel& kernel : kernels) {
    if (kernel.handle() == handle) return kernel.start(config, arguments);
  }
  throw error(errc::bad_input, "kernel: it is no handle of the " + std::string(name(current_backend())) + " backend");
}

}  // namespace lockstep::c
