// Child processes. None goes through a shell, and each call waits for its child.
#pragma once

#include <functional>

#include "system.hpp"

namespace lockstep::support {

/// Returns the program's exit status. Throws if it cannot start, or is stopped by a signal that was not an interrupt.
int run(const strings& command);

/// The same for a copy of this process, which must have one thread. It exits with what `work` returns.
int run_in_copy(const std::string& name, const std::function<int()>& work);

struct outcome {
  bool succeeded;
  std::string output;  ///< Of both streams.
};

outcome run_in(const work_folder& folder, const strings& command);

/// Makes an interrupt stop the running child and not this process, which can then remove its files.
void pass_on_interrupts();

}  // namespace lockstep::support
