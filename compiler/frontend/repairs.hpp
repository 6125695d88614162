// Where nvcc takes what clang does not. A repair answers a diagnostic with an edit, in memory, that gives nvcc's
// reading.
#pragma once

#include "frontend/clang.hpp"

namespace lockstep::compiler {

/// The files that have been repaired so far, by their names. Each line stays where it was.
using repaired_files = std::map<std::string, std::string>;

class source_edits {
 public:
  /// Replaces that many characters where `at` is spelt. Returns false if that is in no file.
  bool add(const clang::SourceManager& sources, clang::SourceLocation at, size_t length, const Twine& instead);

  /// Returns whether there were any.
  bool apply_to(repaired_files& files) const;

 private:
  struct file {
    std::string text;
    std::map<size_t, std::pair<size_t, std::string>, std::greater<>> edits;  ///< By offset, the last first.
  };
  std::map<std::string, file> files_;
};

/// Adds the edits for `diagnostic`, if it has a repair. It is called as clang reports it.
bool repair(const clang::Diagnostic& diagnostic, clang::Sema& sema, source_edits& edits);

}  // namespace lockstep::compiler
