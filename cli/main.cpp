// The command line of `lockstep`.
#include <csignal>
#include <iostream>
#include <sstream>

#include <CLI/CLI.hpp>

#include <lockstep/runtime/error.hpp>
#include <lockstep/version.hpp>

#include "check_command.hpp"
#include "commands.hpp"
#include "env_command.hpp"
#include "files.hpp"
#include "machine_commands.hpp"

namespace lockstep::program {
namespace {

int run(int argc, char** argv) {
  // All the words after `env` are another program's.
  const std::vector<std::string_view> words(argv, argv + argc);
  if (argc > 1 && words[1] == "env" && (argc == 2 || words[2] == "--" || !words[2].starts_with('-')))
    return run_with_toolkit({argv + (argc > 2 && words[2] == "--" ? 3 : 2), argv + argc});

  // And so are those after the options of `check`.
  check_request checked;
  if (argc > 1 && words[1] == "check") {
    int first = 2;
    while (first < argc && words[first].starts_with('-') && words[first] != "--")
      first += words[first] == "--suppressions" || words[first] == "--sarif" ? 2 : 1;
    first = std::min(first, argc);
    checked.command.assign(argv + first + (first < argc && words[first] == "--" ? 1 : 0), argv + argc);
    argc = first;
  }

  CLI::App app(
      "Runs CUDA builds and tests without a GPU. Proves and verifies SP1's jagged reduction and assist, and evaluates "
      "state machines, on a GPU or a CPU.",
      "lockstep");
  app.set_version_flag("--version", "lockstep " + std::string(version));
  app.require_subcommand(0, 1);
  app.footer("Exit status: 0 done, 1 rejected or different, 2 bad input or usage, 3 the backend failed or is missing.");

  arguments given;
  std::string backend_name;
  command_function* chosen = nullptr;
  const auto add_to = [&](CLI::App& parent, const char* name, command_function* action, const char* summary) {
    CLI::App* added = parent.add_subcommand(name, summary)->callback([&chosen, action] { chosen = action; });
    added->add_option("--backend", backend_name, "Overrides LOCKSTEP_BACKEND")
        ->check(CLI::IsMember({"auto", "cuda", "cpu"}));
    return added;
  };
  const auto add_provers = [&](const auto& command) {
    command("prove", prove, "Print the proof of a problem as JSON")
        ->template add_option_function<std::string>(
            "-o,--output", [&](const std::string& path) { given.output = path; },
            "Write the proof to this file: SP1's bytes if it ends in .bin, else JSON")
        ->type_name("FILE");
    CLI::App* const check = command("verify", verify, "Check a proof and the problem's claims, and say what failed");
    check->add_option("PROOF", given.proof, "The proof, as JSON or as SP1's bytes")->required();
    check->add_flag("--sumchecks-only", given.sumchecks_only,
                    "Confirm no claim, and so need no data; a forgery can pass");
    command("compare", compare, "Prove on every backend and ISA present, and compare the proofs");
    command("bench", bench, "Time the prover, warm")->add_flag("--json", given.json, "Print the figures as JSON");
  };
  app.add_subcommand("env", "Run COMMAND... with Lockstep as its CUDA toolkit; alone, print the settings for a shell");
  CLI::App& checking =
      *app.add_subcommand("check", "Run COMMAND... and find the races and other faults of its kernels");
  checking.add_option("--suppressions", checked.suppressions, "Leave out the reports that this names")
      ->type_name("FILE");
  checking.add_option("--sarif", checked.sarif, "Also write the reports there, as SARIF")->type_name("FILE");
  checking.add_flag("--coverage{coverage.xml}", checked.coverage,
                    "Write the kernels' lines and branches as Cobertura XML; --coverage=FILE names the file");
  checking.add_flag("--leaks", checked.leaks, "Report memory that is never freed");
  add_to(app, "devices", devices, "List the backends and ISAs, and say which one auto takes");
  add_provers([&](const char* name, command_function* action, const char* summary) {
    CLI::App* added = add_to(app, name, action, summary);
    added->add_option("PROBLEM", given.problem, "An assist or a reduction, as JSON")->required();
    return added;
  });

  CLI::App& machines = *app.add_subcommand("machine", "Evaluate, run or draw a state machine, or prove a sum of it")
                            ->require_subcommand(1);
  const auto machine_command = [&](const char* name, command_function* action, const char* summary) {
    CLI::App* added = add_to(machines, name, action, summary);
    added->add_option("MACHINE", given.machine, "The machine, as JSON")->required();
    return added;
  };
  CLI::App* const eval = machine_command("eval", evaluate_machine, "Print its multilinear extension at some points");
  eval->add_option("POINTS", given.points, "The points, as JSON")->required();
  eval->add_flag("--compile", given.compile, "Build a kernel for this machine, and cache it");
  CLI::App* const on_words = machine_command("run", run_machine, "Show its states on one word for each input");
  on_words->add_option("WORDS", given.words, "NAME=NUMBER for each input");
  on_words
      ->add_option_function<std::string>(
          "--layers", [&](const std::string& count) { given.layers = count; },
          "How many bits to read; by default those of the largest word")
      ->type_name("N");
  machine_command("draw", draw_machine, "Print its state diagram for Graphviz");
  add_provers([&](const char* name, command_function* action, const char* summary) {
    CLI::App* added = machine_command(name, action, summary);
    added->add_option("PROBLEM", given.problem, "A weighted sum of its extension, as JSON")->required();
    return added;
  });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& stop) {
    std::ostringstream help;
    if (app.exit(stop, help) != 0) return bad_input_or_usage;
    write_standard_output(help.str());
    return done;
  }
  if (checking.parsed()) {
    if (checked.command.empty()) throw error(errc::bad_input, "usage: lockstep check [OPTION...] COMMAND...");
    return run_checked(checked);
  }
  if (chosen == nullptr) {
    std::cerr << app.help();
    return bad_input_or_usage;
  }
  given.of_machine = machines.parsed();
  given.backend = backend_name.empty() ? backend_from_environment() : parse_backend(backend_name);
  return chosen(given);
}

}  // namespace
}  // namespace lockstep::program

int main(int argc, char** argv) {
  using namespace lockstep::program;
  // A closed pipe and a file past its size limit then come back as errors from the write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return run(argc, argv);
  } catch (const lockstep::error& failure) {
    const bool rejected = failure.code() == lockstep::errc::rejected;
    std::cerr << "lockstep: " << (rejected ? "rejected: " : "") << failure.what() << '\n';
    if (rejected) return rejected_or_different;
    return failure.code() == lockstep::errc::bad_input ? bad_input_or_usage : backend_failed;
  } catch (const std::exception& failure) {
    std::cerr << "lockstep: " << failure.what() << '\n';
    return backend_failed;
  }
}
