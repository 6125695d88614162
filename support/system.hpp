// Files and folders. What fails here throws `std::system_error`.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lockstep::support {

namespace fs = std::filesystem;

using strings = std::vector<std::string>;

inline strings operator+(strings first, const strings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline void replace_all(std::string& text, std::string_view old, std::string_view instead) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + instead.size())) {
    text.replace(at, old.size(), instead);
  }
}

/// Owns a file descriptor. One below zero stands for a failure, whose cause is in `errno`.
class descriptor {
 public:
  explicit descriptor(int number) : number_(number) {}
  descriptor(const descriptor&) = delete;
  descriptor& operator=(const descriptor&) = delete;
  ~descriptor() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int number() const { return number_; }
  void leave_open() { number_ = -1; }

  /// Nothing unless it is a regular file that can be read.
  [[nodiscard]] std::optional<std::string> read_all() const;
  [[nodiscard]] bool write_all(std::string_view bytes) const;

 private:
  int number_;
};

[[noreturn]] void fail_to(const std::string& action, int cause = errno);

std::optional<std::string> contents_of(const fs::path& path);
std::string read_file(const fs::path& path);

/// An empty path, or `-`, is standard output.
void write_file(const fs::path& path, std::string_view bytes);

/// Changes whenever the file does. Empty if there is none.
std::string stamp_of(const fs::path& path);

/// Empty if it is not set.
std::string environment_variable(const char* name);

/// The folders in a variable such as PATH.
std::vector<fs::path> folders_in(const char* variable);

/// The first of `folders` that has a file at `relative`, joined with that.
std::optional<fs::path> find_in(const std::vector<fs::path>& folders, const fs::path& relative);

/// A new private folder, which goes away with this object.
class work_folder {
 public:
  work_folder();
  work_folder(const work_folder&) = delete;
  work_folder& operator=(const work_folder&) = delete;
  ~work_folder();

  [[nodiscard]] const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& relative) const { return path_ / relative; }

  /// Also makes the folders on the way.
  void write(const fs::path& relative, std::string_view bytes) const;

 private:
  fs::path path_;
};

}  // namespace lockstep::support
