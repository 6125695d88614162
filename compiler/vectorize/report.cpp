#include "kernel.hpp"
#include "marks.hpp"

namespace lockstep::compiler {
namespace {

const refusal* trouble_of(const std::variant<vector_kernel, refusal>& outcome) {
  const auto* const made = std::get_if<vector_kernel>(&outcome);
  return made == nullptr ? &std::get<refusal>(outcome) : made->hazard ? &*made->hazard : nullptr;
}

/// Empty if there is none.
std::string place_of(const refusal* trouble) {
  const DILocation* const place = trouble != nullptr ? users_place(trouble->place) : nullptr;
  return place != nullptr ? (place->getFilename() + ":" + Twine(place->getLine())).str() : "";
}

std::string verdict_of(const std::variant<vector_kernel, refusal>& outcome) {
  const auto* const made = std::get_if<vector_kernel>(&outcome);
  if (made == nullptr) return "stays on fibers: " + trouble_of(outcome)->reason;
  return "is split: " + made->summary + (made->distinct_buffers != 0 ? "; for buffers that do not overlap" : "") +
         (made->hazard ? "; lanes take turns: " + made->hazard->reason : "");
}

}  // namespace

std::string path_of(const std::variant<vector_kernel, refusal>& outcome) {
  const std::string place = place_of(trouble_of(outcome));
  return verdict_of(outcome) + (place.empty() ? "" : " (" + place + ")");
}

void report(const Function& entry, const std::variant<vector_kernel, refusal>& outcome) {
  if (const std::string place = place_of(trouble_of(outcome)); !place.empty()) {
    errs() << place << ": ";
  } else if (const DISubprogram* const kernel = entry.getSubprogram()) {
    errs() << kernel->getFilename() << ':' << kernel->getLine() << ": ";
  }
  errs() << title_of(entry) << ' ' << verdict_of(outcome) << '\n';
}

}  // namespace lockstep::compiler
