#include "cards.hpp"

#include <stdexcept>

#include "system.hpp"

namespace lockstep::support {

const card& chosen_card() {
  const std::string named = environment_variable("LOCKSTEP_DEVICE");
  if (named.empty()) return newest_card;
  std::string known;
  for (const card& each : cards) {
    const std::string name = "sm_" + std::to_string(each.architecture);
    if (name == named) return each;
    known += (known.empty() ? "" : &each == &newest_card ? " or " : ", ") + name;
  }
  throw std::runtime_error("LOCKSTEP_DEVICE is '" + named + "', but must be " + known);
}

}  // namespace lockstep::support
