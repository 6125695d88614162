// Loads a library of kernels into this process, where it uses the program's own runtime.
#pragma once

#include "module.hpp"

namespace lockstep::rtc::detail {

/// The runtime's thread-local variables then lie at a fixed distance from a thread's pointer.
bool runtime_is_in_main_program();

/// Fills in the lowered names and the parameters of `code`'s kernels.
std::unique_ptr<loaded_module> load_on_cpu(artifact& code, const std::string& source_name);

}  // namespace lockstep::rtc::detail
