// Files and child processes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep::cc {

namespace fs = std::filesystem;

/// A program and its arguments.
using command = std::vector<std::string>;

inline command operator+(command first, const command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Thrown when a child has failed, and has said why itself.
struct child_failed {
  int status;
};

struct runner {
  bool verbose = false;  ///< Print each command.
  bool dry = false;      ///< Run none.

  /// Runs the command, with no shell, and waits for it.
  void operator()(const command& words) const;
};

std::string read_file(const fs::path& path);

/// An empty path, or `-`, is standard output.
void write_file(const fs::path& path, std::string_view text);

/// A new directory, which goes away with this object.
class temporary_directory {
 public:
  temporary_directory();
  temporary_directory(const temporary_directory&) = delete;
  temporary_directory& operator=(const temporary_directory&) = delete;
  ~temporary_directory();

  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

/// Makes an interrupt stop the running child and unwind the stack, so that no temporary file stays behind.
void unwind_on_interrupt();

}  // namespace lockstep::cc
