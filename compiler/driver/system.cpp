#include "system.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>

#include "failure.hpp"

namespace lockstep::cc {
namespace {

volatile std::sig_atomic_t interrupted_by = 0;

constexpr int signal_status = 128;

failure system_failure(const std::string& action, int code = errno) {
  return failure("cannot " + action + ": " + std::strerror(code));
}

struct file_closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using open_file = std::unique_ptr<std::FILE, file_closer>;

}  // namespace

void unwind_on_interrupt() {
  struct sigaction action{};
  action.sa_handler = [](int number) { interrupted_by = number; };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, SIG_IGN) != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

void runner::operator()(const command& words) const {
  std::vector<char*> arguments;
  std::string line = "#$";
  for (const std::string& word : words) {
    arguments.push_back(const_cast<char*>(word.c_str()));
    line += word.find(' ') == std::string::npos ? ' ' + word : " \"" + word + '"';
  }
  arguments.push_back(nullptr);
  if (verbose || dry) std::fprintf(stderr, "%s\n", line.c_str());
  if (dry) return;

  pid_t child = 0;
  if (const int code = posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ); code != 0) {
    throw system_failure("run '" + words[0] + "'", code);
  }
  int status = 0;
  for (;;) {
    if (interrupted_by != 0) kill(child, interrupted_by);
    if (waitpid(child, &status, 0) == child) break;
    if (errno != EINTR) throw system_failure("wait for '" + words[0] + "'");
  }
  if (interrupted_by != 0) throw child_failed{signal_status + interrupted_by};
  if (WIFSIGNALED(status)) throw failure("'" + words[0] + "' was stopped by a signal: " + strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0) throw child_failed{WEXITSTATUS(status)};
}

std::string read_file(const fs::path& path) {
  const open_file file(std::fopen(path.c_str(), "rb"));
  std::string text;
  std::array<char, 1 << 16> part{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    text.append(part.data(), std::fread(part.data(), 1, part.size(), file.get()));
  }
  if (!file || std::ferror(file.get()) != 0) throw system_failure("read '" + path.string() + "'");
  return text;
}

void write_file(const fs::path& path, std::string_view text) {
  const bool to_output = path.empty() || path == "-";
  const open_file owned(to_output ? nullptr : std::fopen(path.c_str(), "wb"));
  std::FILE* const file = to_output ? stdout : owned.get();
  if (file == nullptr || std::fwrite(text.data(), 1, text.size(), file) != text.size() || std::fflush(file) != 0) {
    throw system_failure("write '" + path.string() + "'");
  }
}

temporary_directory::temporary_directory() {
  std::string name = fs::absolute(fs::temp_directory_path()) / "lockstep-cc-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw system_failure("make '" + name + "'");
  path_ = name;
}

temporary_directory::~temporary_directory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace lockstep::cc
