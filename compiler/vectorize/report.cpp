#include "kernel.hpp"
#include "marks.hpp"

namespace lockstep::compiler {

void report(const Function& entry, const std::variant<vector_kernel, refusal>& outcome) {
  const auto* const refused = std::get_if<refusal>(&outcome);
  if (const DILocation* const place = refused != nullptr ? users_place(refused->place) : nullptr) {
    errs() << place->getFilename() << ':' << place->getLine() << ": ";
  } else if (const DISubprogram* const kernel = entry.getSubprogram()) {
    errs() << kernel->getFilename() << ':' << kernel->getLine() << ": ";
  }
  errs() << title_of(entry)
         << (refused != nullptr ? " stays on fibers: " + refused->reason
                                : " is split: " + std::get<vector_kernel>(outcome).summary)
         << '\n';
}

}  // namespace lockstep::compiler
