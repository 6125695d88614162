#include "system.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

namespace lockstep::support {

void fail_to(const std::string& action, int cause) {
  throw std::system_error(cause, std::generic_category(), "cannot " + action);
}

std::optional<std::string> descriptor::read_all() const {
  struct stat facts{};
  if (fstat(number_, &facts) != 0 || !S_ISREG(facts.st_mode)) return {};
  std::string bytes(static_cast<std::size_t>(facts.st_size), '\0');
  if (pread(number_, bytes.data(), bytes.size(), 0) != facts.st_size) return {};
  return bytes;
}

bool descriptor::write_all(std::string_view bytes) const {
  return write(number_, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
}

std::optional<std::string> contents_of(const fs::path& path) {
  return descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)).read_all();
}

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path)) fail_to("read '" + path.string() + "'", file ? EISDIR : errno);
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const fs::path& path, std::string_view bytes) {
  const bool to_output = path.empty() || path == "-";
  std::ofstream file;
  if (!to_output) file.open(path, std::ios::binary);
  if (!((to_output ? std::cout : file) << bytes << std::flush)) fail_to("write '" + path.string() + "'");
}

std::string stamp_of(const fs::path& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) return "";
  return std::to_string(facts.st_size) + ' ' + std::to_string(facts.st_mtim.tv_sec) + ' ' +
         std::to_string(facts.st_mtim.tv_nsec);
}

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<fs::path> folders_in(const char* variable) {
  std::vector<fs::path> folders;
  std::istringstream list(environment_variable(variable));
  for (std::string folder; std::getline(list, folder, ':');) {
    if (!folder.empty()) folders.push_back(fs::absolute(folder));
  }
  return folders;
}

std::optional<fs::path> find_in(const std::vector<fs::path>& folders, const fs::path& relative) {
  for (const fs::path& folder : folders) {
    if (std::error_code ignored; fs::is_regular_file(folder / relative, ignored)) return folder / relative;
  }
  return {};
}

work_folder::work_folder() {
  const std::string named = environment_variable("TMPDIR");
  std::string name = fs::absolute(named.empty() ? "/tmp" : named) / "lockstep-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail_to("make the folder '" + name + "'");
  path_ = fs::canonical(name);
}

work_folder::~work_folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void work_folder::write(const fs::path& relative, std::string_view bytes) const {
  const fs::path path = path_ / relative;
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  write_file(path, bytes);
}

}  // namespace lockstep::support
