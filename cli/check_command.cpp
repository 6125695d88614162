#include "check_command.hpp"

#include <algorithm>
#include <csignal>
#include <iostream>

#include <lockstep/runtime/error.hpp>

#include "check_results.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "process.hpp"

namespace lockstep::program {
namespace {

void set_variable(const char* name, const std::string& value) {
  if (!value.empty()) setenv(name, value.c_str(), 1);
}

std::string counted(std::ptrdiff_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// A runner such as ctest may have hidden the reports, so this names them again.
void summarise(const std::vector<check_result>& results, std::ptrdiff_t errors, std::ptrdiff_t processes) {
  std::cerr << "lockstep check: " << counted(errors, "report") << " and "
            << counted(std::ssize(results) - errors, "warning") << ", in " << counted(processes, "checked run") << '\n';
  for (const check_result& each : results) {
    std::cerr << "  " << (each.place.empty() ? "an unknown place" : each.place) << ": "
              << each.text.substr(0, each.text.find('\n')).substr(std::string_view("lockstep: ").size()) << '\n';
  }
}

}  // namespace

int run_checked(const check_request& request) {
  namespace fs = std::filesystem;
  if (!request.suppressions.empty()) {
    read_file(request.suppressions);
    set_variable("LOCKSTEP_CHECK_SUPPRESSIONS", fs::absolute(request.suppressions));
  }
  for (const fs::path output : {request.sarif, request.coverage}) {
    if (!output.empty() && (fs::is_directory(output) || !fs::is_directory(fs::absolute(output).parent_path())))
      throw error(errc::bad_input, "cannot write a file at " + output.string());
  }
  const support::work_folder folder;
  set_variable("LOCKSTEP_CHECK", fs::absolute(folder.path()));
  set_variable("LOCKSTEP_BACKEND", "cpu");
  set_variable("LOCKSTEP_CHECK_LEAKS", request.leaks ? "1" : "");
  set_variable("LOCKSTEP_CHECK_COVERAGE", request.coverage.empty() ? "" : "1");
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_DFL);
  support::pass_on_interrupts();

  int status = 0;
  try {
    status = support::run(request.command);
  } catch (const std::runtime_error& failure) {  // It could not start, or it crashed.
    std::cerr << "lockstep: " << failure.what() << '\n';
    status = bad_input_or_usage;
  }
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);

  const std::vector<check_result> results = read_results(folder.path());
  const auto errors = std::ranges::count(results, "error", &check_result::level);
  const auto processes = std::ranges::count_if(fs::directory_iterator(folder.path()),
                                               [](const fs::path& each) { return each.extension() == ".started"; });
  if (!request.sarif.empty()) write_file(request.sarif, as_sarif(results));
  if (processes == 0) {
    std::cerr << "lockstep check: nothing was checked: the command ran no program that lockstep-cc built\n";
    return status != 0 ? status : bad_input_or_usage;
  }
  summarise(results, errors, processes);
  if (!request.coverage.empty()) {
    const coverage_report coverage = read_coverage(folder.path());
    write_file(request.coverage, coverage.cobertura);
    std::cerr << "lockstep check: kernels reached " << coverage.summary << ": see " << request.coverage << '\n';
  }
  return status != 0 ? status : errors != 0 ? rejected_or_different : done;
}

}  // namespace lockstep::program
