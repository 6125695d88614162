// What a process leaves for `lockstep check`, in the folder that LOCKSTEP_CHECK names.
#pragma once

#include <array>
#include <string>

namespace lockstep::detail::cpu::checked {

/// Adds to the process's `.reports` file at once, in case it dies. The fields each end in a zero byte: `error`,
/// `warning` or `taken`, which withdraws the errors before it; the word; the two places; and the text.
void add_result(const std::array<std::string, 5>& fields);

/// Makes a new file with that ending.
void leave_file(const std::string& ending, const std::string& contents);

}  // namespace lockstep::detail::cpu::checked
