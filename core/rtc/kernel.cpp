#include <lockstep/rtc/kernel.hpp>

namespace lockstep {
namespace {

namespace codes = lockstep_parameters;

std::string described(unsigned code) {
  constexpr const char* sorts[]{"a value", "an object", "an integer", "a floating-point number", "a pointer"};
  return sorts[code % codes::lockstep_sorts] + (" of " + std::to_string(code / codes::lockstep_sorts)) + " bytes";
}

bool fits(unsigned argument, unsigned parameter) {
  return argument == parameter || argument - argument % codes::lockstep_sorts + codes::lockstep_any == parameter;
}

}  // namespace

void rtc::detail::loaded_kernel::launch(const launch_config& config, void** arguments,
                                        std::span<const unsigned> codes) const {
  lockstep::detail::require_backend(current_backend(), backend, "the kernel", config.where);
  const auto refuse = [&](const std::string& cause) {
    throw error(errc::bad_input,
                std::string(config.where.file_name()) + ":" + std::to_string(config.where.line()) + ": " + name +
                    " takes " + cause,
                backend, name, config.where);
  };
  if (codes.size() != parameters.size()) {
    refuse(std::to_string(parameters.size()) + " arguments, but was given " + std::to_string(codes.size()));
  }
  for (std::size_t index = 0; index < codes.size(); ++index) {
    if (fits(codes[index], parameters[index])) continue;
    refuse(described(parameters[index]) + " as argument " + std::to_string(index + 1) + ", but was given " +
           described(codes[index]));
  }
  const dim3 grid = config.grid;
  const dim3 block = config.block;
  if (grid.x == 0 || grid.y == 0 || grid.z == 0) return;
  const int status = lockstep::detail::api_of(backend).launch(
      handle, {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, config.shared_bytes, config.cooperative},
      arguments, config.stream.handle(backend, config.where));
  lockstep::detail::check_launch(backend, status, name, config.where);
}

launch_config resident(const rtc::kernel& kernel, std::size_t items, const std::source_location& where) {
  launch_config config{.grid = 1, .block = 1, .where = where};
  const int status =
      detail::api_of(kernel.backend()).resident_shape(kernel.handle(), items, config.grid.x, config.block.x);
  detail::check(kernel.backend(), status, "choosing a launch shape", where);
  return config;
}

}  // namespace lockstep
