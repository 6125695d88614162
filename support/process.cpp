#include "process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstring>

namespace lockstep::support {
namespace {

constexpr std::initializer_list<int> interrupts{SIGINT, SIGTERM, SIGHUP};

volatile std::sig_atomic_t interrupted_by = 0;

void handle_interrupts(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  for (const int number : interrupts) {
    if (std::signal(number, SIG_IGN) != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

pid_t spawn(const strings& command, const posix_spawn_file_actions_t* actions) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  pid_t child = 0;
  const int refusal = posix_spawnp(&child, words[0], actions, nullptr, words.data(), environ);
  if (refusal != 0) fail_to("run '" + command[0] + "'", refusal);
  return child;
}

int wait_for(pid_t child) {
  int status = 0;  // It stays so in a program that ignores SIGCHLD, where a failure shows as a missing output.
  do {
    if (interrupted_by != 0) kill(child, interrupted_by);
  } while (waitpid(child, &status, 0) != child && errno == EINTR);
  return status;
}

int exit_status(const std::string& name, int status) {
  constexpr int after_signal = 128;
  if (interrupted_by != 0) return after_signal + interrupted_by;
  if (WIFSIGNALED(status))
    throw std::runtime_error("'" + name + "' was stopped by a signal: " + strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status);
}

}  // namespace

int run(const strings& command) { return exit_status(command[0], wait_for(spawn(command, nullptr))); }

int run_in_copy(const std::string& name, const std::function<int()>& work) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) fail_to("run '" + name + "'");
  if (child != 0) return exit_status(name, wait_for(child));
  handle_interrupts(SIG_DFL);
  const int status = [&]() noexcept { return work(); }();  // The parent's objects are not the copy's to destroy.
  std::fflush(nullptr);
  _exit(status);
}

outcome run_in(const work_folder& folder, const strings& command) {
  const descriptor output(memfd_create("lockstep-log", MFD_CLOEXEC));
  if (output.number() < 0) fail_to("make a file for the compiler's log");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> owner(
      &actions, posix_spawn_file_actions_destroy);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());
  const bool succeeded = wait_for(spawn(command, &actions)) == 0;
  return {succeeded, output.read_all().value_or("")};
}

void pass_on_interrupts() {
  handle_interrupts([](int number) { interrupted_by = number; });
}

}  // namespace lockstep::support
