// `lockstep check`: runs a command with the checker in each of its processes, and gathers what they found.
#pragma once

#include <string>
#include <vector>

namespace lockstep::program {

/// An empty path asks for nothing.
struct check_request {
  std::vector<std::string> command;
  std::string suppressions;
  std::string sarif;
  std::string coverage;
  bool leaks = false;
};

/// Returns the command's exit status if that is not 0, and else whether there was a report.
int run_checked(const check_request& request);

}  // namespace lockstep::program
