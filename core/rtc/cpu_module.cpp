#include "cpu_module.hpp"

#include <algorithm>

#include "programs/registry.hpp"

namespace lockstep::rtc::detail {
namespace {

struct cpu_module final : loaded_module {
  std::shared_ptr<lockstep::detail::cpu::program> program;
};

}  // namespace

std::unique_ptr<loaded_module> load_on_cpu(const artifact& code, variant isa) {
  auto module = std::make_unique<cpu_module>();
  module->program = lockstep::detail::cpu::load_program(code.image, std::string(name(isa)));
  const auto& kernels = module->program->contents().kernels;
  for (const kernel_symbol& each : code.kernels) {
    const auto found = std::ranges::find(kernels, each.lowered, &lockstep::detail::cpu::manifest::kernel::name);
    module->handles.push_back(&module->program->kernel(static_cast<std::size_t>(found - kernels.begin())));
  }
  return module;
}

}  // namespace lockstep::rtc::detail
