// Errors and warnings about device code, at the line of the program's source that an instruction came from.
#pragma once

#include <set>

#include "llvm.hpp"

namespace lockstep::compiler {

/// `file:line`, or nothing.
std::string place_of(const Instruction& instruction);

class diagnostics {
 public:
  /// If `quiet`, it prints no warnings.
  explicit diagnostics(bool quiet) : quiet_(quiet) {}

  void error(const Instruction& at, const Twine& message) { error(place_of(at), message); }
  void error(const std::string& place, const Twine& message);
  void warning(const std::string& place, const Twine& message);

  /// For what is valid, but not supported. Warns once for each `what`, such as "the PTX instruction 'wgmma.fence'",
  /// and inserts a call that fails the launch with the same words. The caller goes on with any value as the result.
  void lacks(IRBuilderBase& builder, const Instruction& at, const Twine& what);

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  std::set<std::string> said_;
  bool quiet_;
  bool failed_ = false;
};

}  // namespace lockstep::compiler
