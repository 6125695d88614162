#include "plugin.hpp"

#include "configuration.hpp"
#include "driver.hpp"
#include "failure.hpp"

namespace lockstep::cc {
namespace {

bool wants_plugin(const translation& job) {
  return *configuration::plugin_from_bin != '\0' && job.cuda.split && !job.cuda.checked;
}

bool is_plugins_compiler(const fs::path& compiler) {
  std::error_code ignored;
  const fs::path own = configuration::compiler;
  return compiler == own.filename() || fs::equivalent(compiler, own, ignored);
}

}  // namespace

command plugin_flags(const translation& job) {
  if (!wants_plugin(job) || !is_plugins_compiler(job.compiler)) {
    if (!job.cuda.split_report) return {};
    throw failure("'--split-report' needs the cpu-clang preset and its compiler, without '--check' or '--no-split'");
  }
  const std::string plugin = (own_path().parent_path() / configuration::plugin_from_bin).lexically_normal();
  if (!fs::exists(plugin)) throw failure("the plugin '" + plugin + "' is missing; '--no-split' builds without it");
  // The second form is one that ccache knows to name a file on which the object depends.
  return command{"-fpass-plugin=" + plugin, "-fplugin=" + plugin} +
         (job.cuda.split_report ? command{"-Rpass=lockstep-split"} : command{});
}

void prefer_plugins_compiler(translation& job) {
  if (!wants_plugin(job) || is_plugins_compiler(job.compiler)) return;
  job.compiler = configuration::compiler;
  job.flags.emplace_back("-Wno-unknown-warning-option");
}

}  // namespace lockstep::cc
