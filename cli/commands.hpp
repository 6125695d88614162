// The program's commands. Each returns its exit status or throws `error`, and reads its input before it starts a
// backend.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/runtime/backend.hpp>

namespace lockstep::program {

enum exit_status : int { done = 0, rejected_or_different = 1, bad_input_or_usage = 2, backend_failed = 3 };

struct arguments {
  std::optional<lockstep::backend> backend;  ///< From --backend, or else the environment. Nothing for "auto".
  std::string problem;
  std::string proof;
  std::optional<std::string> output;
  bool json = false;
  bool sumchecks_only = false;

  bool of_machine = false;  ///< The command is one of `lockstep machine`.
  std::string machine;
  std::string points;
  bool compile = false;
  std::vector<std::string> words;
  std::optional<std::string> layers;
};

using command_function = exit_status(const arguments& given);

exit_status devices(const arguments& given);
exit_status prove(const arguments& given);
exit_status verify(const arguments& given);
exit_status compare(const arguments& given);
exit_status bench(const arguments& given);

}  // namespace lockstep::program
