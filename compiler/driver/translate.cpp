#include "translate.hpp"

#include "instrumentation.hpp"
#include "nvcc_macros.hpp"
#include "plugin.hpp"
#include "rewrite.hpp"

namespace lockstep::cc {
namespace {

void replace_all(std::string& text, const std::string& old, const std::string& instead) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + instead.size())) {
    text.replace(at, old.size(), instead);
  }
}

/// Clang warns of these when it has nothing to preprocess.
command without_preprocessor_flags(const command& flags) {
  command kept;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    bool dropped = false;
    for (const std::string_view option :
         {"-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-include", "-imacros"}) {
      if (dropped || !flags[i].starts_with(option)) continue;
      dropped = true;
      if (flags[i] == option) ++i;
    }
    if (!dropped) kept.push_back(flags[i]);
  }
  return kept;
}

/// Clang makes no unique symbols, and refuses the flag against them. Only its output tells which compiler a command is.
command for_clang_too(command flags) {
  std::erase(flags, "-fno-gnu-unique");
  return flags;
}

bool is_from_clang(std::string_view preprocessed) {
  return preprocessed.substr(0, 4096).find("\"<command line>\"") != std::string_view::npos;
}

/// Turns off the warnings that a comment or a macro would have kept quiet.
command quiet_flags(bool clang) {
  if (!clang) return {"-Wno-implicit-fallthrough", "-Wno-tautological-compare"};
  return {"-Wno-unknown-warning-option",
          "-Wno-gnu-line-marker",
          "-Wno-parentheses-equality",
          "-Wno-self-assign",
          "-Wno-constant-logical-operand",
          "-Wno-tautological-compare",
          "-Wno-unused-value",
          "-Wno-unused-command-line-argument"};
}

/// Joins the passes' rules into one, without the wrappers, which are gone once this program ends.
std::string joined_rule(const dependency_request& request, const command& rules, const std::string& wrappers) {
  command paths;
  std::set<std::string> seen;
  for (const std::string& rule : rules) {
    std::string path;
    for (std::size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
      if (rule[i] == '\\' && rule[i + 1] == '\n') continue;
      if (rule[i] != '\n' && (rule[i] != ' ' || path.ends_with('\\'))) {
        path += rule[i];
        continue;
      }
      if (!path.empty() && !path.starts_with(wrappers) && seen.insert(path).second) paths.push_back(path);
      path.clear();
    }
  }
  if (!request.tool.empty()) paths.push_back(quote_for_make(request.tool));
  std::string text = request.target + ':';
  for (const std::string& path : paths) text.append(" \\\n ").append(path);
  for (std::size_t i = 1; request.phony_targets && i < paths.size(); ++i)
    text.append("\n").append(paths[i]).append(":");
  return text + '\n';
}

}  // namespace

std::string quote_for_make(const std::string& path) {
  std::string quoted = path;
  replace_all(quoted, "$", "$$");
  replace_all(quoted, "#", "\\#");
  replace_all(quoted, " ", "\\ ");
  return quoted;
}

command dependency_request::flags(const fs::path& path) const {
  if (!wanted) return {};
  return command{system_headers ? "-MD" : "-MMD", "-MF", path.empty() ? "-" : path, "-MT", target} +
         (phony_targets ? command{"-MP"} : command{});
}

void translate(const translation& job, const runner& run) {
  const temporary_directory work;
  const fs::path wrappers = work / "wrappers";
  const include_survey survey = survey_includes(job.source, job.flags);
  command preprocess{job.compiler, "-E", "-DLOCKSTEP_REWRITE", "-include", "lockstep/cpu/prelude.hpp"};

  // Thrust needs OpenMP. The user's files see it only if they ask for it, as under nvcc.
  const bool asks_for_openmp = std::any_of(job.flags.begin(), job.flags.end(), [](const std::string& flag) {
    return flag == "-fopenmp" || flag.starts_with("-fopenmp=");
  });
  const command openmp = asks_for_openmp ? command{} : command{"-fopenmp"};
  if (!asks_for_openmp) preprocess = preprocess + openmp + command{"-U_OPENMP"};

  if (survey.tests_compiler) {
    write_wrappers(survey, wrappers);
    preprocess = preprocess +
                 command{"-I" + wrappers.string(), "-DLOCKSTEP_AS_NVCC=" + std::to_string(job.cuda.architecture * 10)};
    if (job.cuda.relocatable) preprocess.emplace_back("-DLOCKSTEP_RELOCATABLE");
  }

  dependency_request plain_rule;
  plain_rule.wanted = job.dependencies.wanted;
  plain_rule.system_headers = job.dependencies.system_headers;
  plain_rule.target = "object";
  command rules;
  const command flags =
      for_clang_too(job.flags) + (job.cuda.checked ? checked_preprocessor_flags(job.flags) : command{});
  const auto run_pass = [&](const command& extra) {
    run(preprocess + flags + extra + plain_rule.flags(work / "rule") +
        command{"-x", "c++", job.source, "-o", work / "pass.ii"});
    if (run.dry) return std::string();
    if (plain_rule.wanted) rules.push_back(read_file(work / "rule"));
    std::string text = read_file(work / "pass.ii");
    replace_all(text, wrappers, "<lockstep-cc>");  // So that the same source gives the same object.
    return text;
  };
  std::string text = run_pass({});
  const bool clang = is_from_clang(text);
  const bool host_pass_only = std::find(job.flags.begin(), job.flags.end(), "-U__CUDA_ARCH__") != job.flags.end();
  if (survey.tests_architecture && !host_pass_only) {
    text = merge_passes(text, run_pass({"-DLOCKSTEP_DEVICE_PASS", "-w"}));
  }
  if (job.dependencies.wanted && !run.dry) {
    write_file(job.dependencies.file, joined_rule(job.dependencies, rules, quote_for_make(wrappers)));
  }

  if (job.last == stage::dependencies) return;
  // Kernels pun types freely, above all for wide loads, and nvcc lets them. Only such files give up the aliasing rules,
  // on which vectorising across threads rests. The user's own flag comes later, and wins.
  const command aliasing = may_pun_types(text) ? command{"-fno-strict-aliasing"} : command{};
  if (!asks_for_openmp) text = without_users_openmp(text);
  if (job.last != stage::preprocess) text = rewrite(text, job.cuda.relocatable, job.cuda.checked);
  if (job.last < stage::compile) return run.dry ? void() : write_file(job.output, text);
  fs::path input = work / job.source.filename().concat(".ii");
  write_file(input, text);
  const command compile = command{job.compiler} + aliasing + plugin_flags(job) +
                          without_preprocessor_flags(clang ? for_clang_too(job.flags) : job.flags) +
                          (job.cuda.checked ? checked_compiler_flags(job.flags, clang) : command{}) +
                          quiet_flags(clang) + openmp;
  if (job.cuda.checked && clang) {
    const fs::path module = work / "module.ll";
    run(compile + command{"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", input, "-o", module});
    write_file(input = module, adapt_clang_module(read_file(module)));
  }
  run(job.launcher + compile + command{"-c", input, "-o", job.output});
}

}  // namespace lockstep::cc
