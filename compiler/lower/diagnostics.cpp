#include "lower/diagnostics.hpp"

namespace lockstep::compiler {

std::string place_of(const Instruction& instruction) {
  const DILocation* const place = instruction.getDebugLoc();
  return place == nullptr ? "" : (place->getFilename() + ":" + Twine(place->getLine())).str();
}

void diagnostics::error(const std::string& place, const Twine& message) {
  failed_ = true;
  const std::string line = ((place.empty() ? "lockstep-cc" : place) + ": error: " + message + "\n").str();
  if (said_.insert(line).second) errs() << line;
}

void diagnostics::warning(const std::string& place, const Twine& message) {
  if (!quiet_ && said_.insert(message.str()).second) errs() << place << ": warning: " << message << '\n';
}

void diagnostics::lacks(IRBuilderBase& builder, const Instruction& at, const Twine& what) {
  const std::string words = (what + " is not supported on the CPU").str();
  warning(place_of(at), words);
  call_named(builder, "lockstep_device_lacks", builder.getVoidTy(),
             {builder.CreateGlobalString(place_of(at) + ": " + words)});
}

}  // namespace lockstep::compiler
