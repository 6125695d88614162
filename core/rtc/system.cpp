#include "system.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <cstdlib>
#include <sstream>

#include <lockstep/runtime/error.hpp>

namespace lockstep::rtc::detail {
namespace {

[[noreturn]] void fail_to(const std::string& action, int cause = errno) {
  throw error(errc::unavailable, "cannot " + action + ": " + std::generic_category().message(cause), backend::cpu);
}

}  // namespace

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
  std::string name = fs::absolute(named.empty() ? "/tmp" : named) / "lockstep-rtc-XXXXXX";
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
  const descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (file.number() < 0 || !file.write_all(bytes)) fail_to("write '" + path.string() + "'");
}

work_folder::outcome work_folder::run(const strings& command) const {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  const descriptor output(memfd_create("lockstep-log", MFD_CLOEXEC));
  if (output.number() < 0) fail_to("make a file for the compiler's log");

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, path_.c_str());
  pid_t child = 0;
  const int refusal = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (refusal != 0) fail_to("run '" + command[0] + "'", refusal);

  int status = 0;  // It stays so in a program that ignores SIGCHLD, where a failure shows as a missing output.
  while (waitpid(child, &status, 0) != child && errno == EINTR) {
  }
  return {status == 0, output.read_all().value_or("")};
}

}  // namespace lockstep::rtc::detail
