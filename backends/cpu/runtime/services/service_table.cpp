// Takes the services by their symbols, as a linker would. It sees none of their declarations.
#include <array>

#include "programs/abi.hpp"

#define LOCKSTEP_SERVICE(name) extern "C" void name();
#define LOCKSTEP_CHECK(name)
#include "programs/services.inc"

namespace lockstep::detail::cpu {

const any_function* runtime_services() {
  static constexpr std::array<any_function, static_cast<std::size_t>(service::count)> table{
#define LOCKSTEP_SERVICE(name) name,
#define LOCKSTEP_CHECK(name) nullptr,
#include "programs/services.inc"
  };
  return table.data();
}

}  // namespace lockstep::detail::cpu
