#include <lockstep/machine/compiled_machine.hpp>

namespace lockstep::machine {

rtc::cuda_source detail::source_of(const table_machine& machine, std::string_view field_name) {
  const auto constant = [](const char* declaration, std::uint64_t value) {
    return std::string("  static constexpr ") + declaration + " = " + std::to_string(value) + "U;\n";
  };
  std::string text = "#include <lockstep/machine/batch_kernels.hpp>\nstruct given {\n";
  text += constant("unsigned inputs", machine.inputs()) + constant("unsigned states", machine.states()) +
          constant("unsigned initial", machine.initial()) + constant("std::uint64_t accepting", machine.accepting());
  text += "  static constexpr lockstep::machine::transition_table<inputs, states> table{{\n";
  for (unsigned symbol = 0; symbol < 1U << machine.inputs(); ++symbol) {
    text += "    {";
    for (unsigned state = 0; state < machine.states(); ++state)
      text += std::to_string(machine.next(symbol, state)) + ",";
    text += "},\n";
  }
  const std::string field = field_name == koala_bear::parameters::name ? "koala_bear" : "baby_bear";
  return {.text = text + "  }};\n};\n",
          .kernels = {"lockstep::machine::detail::evaluate_kernel<given, lockstep::" + field + ">"},
          .name = "machine.cu"};
}

}  // namespace lockstep::machine
