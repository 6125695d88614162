// CUDA C++ for the CPU: lockstep-cc makes an object, and the host compiler a shared library without the runtime.
#include <lockstep/checker.hpp>
#include <lockstep/version.hpp>

#include "artifact.hpp"
#include "cpu_module.hpp"
#include "host_source.hpp"
#include "installation.hpp"
#include "rtc_configuration.hpp"

namespace lockstep::rtc::detail {
namespace {

/// As lockstep-cc chooses it.
fs::path find_host_compiler() {
  fs::path name = environment_variable("NVCC_CCBIN");
  if (name.empty()) name = find_in({"/"}, configuration::compiler).value_or("c++");
  if (std::error_code ignored; fs::is_directory(name, ignored)) name /= "g++";
  const std::optional<fs::path> found =
      find_in(name.has_parent_path() ? std::vector{fs::current_path()} : folders_in("PATH"), name);
  if (!found) {
    throw error(errc::unavailable,
                "compiling for the CPU needs a host compiler, and there is no '" + name.string() +
                    "'; NVCC_CCBIN names another",
                backend::cpu);
  }
  return *found;
}

fs::path find_lockstep_cc(const char* header) {
  const std::optional<fs::path> found = find_in(program_folders(header), "lockstep-cc");
  if (!found) {
    throw error(
        errc::unavailable,
        "compiling for the CPU needs lockstep-cc, which was not found; LOCKSTEP_PREFIX names Lockstep's installation",
        backend::cpu);
  }
  return *found;
}

strings variant_options(variant isa) {
  const char* const march = isa == variant::avx512 ? "x86-64-v4" : isa == variant::avx2 ? "x86-64-v3" : "x86-64";
  strings options{for_host_compiler(std::string("-march=") + march), for_host_compiler("-fPIC")};
  // Unique symbols would be shared between libraries, and keep them from being unloaded.
  options.push_back(for_host_compiler("-fno-gnu-unique"));
  if (runtime_is_in_main_program()) options.emplace_back("-DLOCKSTEP_DETAIL_STATIC_TLS");
  if (checker::active()) options.emplace_back("--check");
  return options;
}

/// The absolute paths in a rule for Make. The others are in the work folder.
strings files_in_rule(std::string rule) {
  replace_all(rule, "\\\n", " ");
  replace_all(rule, "\\#", "#");
  replace_all(rule, "$$", "$");
  strings files(1);
  for (const char c : rule) {
    if (c == ' ' && files.back().ends_with('\\')) {
      files.back().back() = c;
    } else if (c == ' ' || c == '\n') {
      files.emplace_back();
    } else {
      files.back() += c;
    }
  }
  std::erase_if(files, [](const std::string& file) { return !file.starts_with('/'); });
  return files;
}

artifact build_library(const request& job, const fs::path& tool, const fs::path& compiler, const strings& options) {
  const work_folder work;
  // Code from another release's headers would not fit this program's runtime.
  const std::string tool_version = work.run({tool, "--version"}).output;
  if (!tool_version.starts_with("lockstep-cc " + std::string(version) + ",")) {
    throw error(errc::unavailable,
                "this program has Lockstep " + std::string(version) + ", but " + tool.string() + " is " +
                    tool_version.substr(0, tool_version.find_first_of(",\n")) +
                    ": rebuild the program, or set LOCKSTEP_PREFIX",
                backend::cpu);
  }
  // The compiler quotes the lines of an error from the file that has their name. Any other name might hide a header.
  if (job.source.name.ends_with(".cu") && is_inner_path(job.source.name)) work.write(job.source.name, job.source.text);
  for (const header& each : job.source.headers) work.write(each.name, each.text);
  work.write("lockstep-source.cu", host_text(job));

  artifact made;
  const auto make = [&](const std::string& output, const strings& command) {
    const work_folder::outcome outcome = work.run(command + strings{"-o", output});
    made.log += outcome.output;
    if (!outcome.succeeded || !fs::exists(work.path() / output))
      job.refuse(cuda_cpp_status::compilation_failure, made.log);
  };
  make("lockstep.o", strings{tool, "-ccbin", compiler, "-c", "lockstep-source.cu", "-MD", "-MF", "lockstep.d",
                             for_host_compiler("-iquote" + job.own_folder.string()),
                             for_host_compiler("-fdebug-prefix-map=" + work.path().string() + "=.")} +
                         options);
  // Its own definitions win over the program's, which may be for another ISA, or another kernel of the same name.
  make("lockstep.so", {compiler, "-shared", "-Wl,-Bsymbolic", "lockstep.o"});

  made.image = contents_of(work.path() / "lockstep.so").value_or("");
  made.files_read = files_in_rule(contents_of(work.path() / "lockstep.d").value_or(""));
  std::error_code none;
  for (const auto& module : fs::directory_iterator(tool.parent_path() / configuration::modules_from_bin, none)) {
    made.files_read.push_back(module.path());  // The compiler's plugin is among them.
  }
  for (const std::string& name : job.source.kernels) made.kernels.push_back({name, "", {}});
  return made;
}

}  // namespace

artifact compile_with_host_compiler(const cuda_source& source, variant isa, const char* header) {
  const request job(source, backend::cpu);
  const fs::path compiler = find_host_compiler();
  const strings options = variant_options(isa) + host_options(job);
  const fs::path tool = find_lockstep_cc(header);
  std::vector<fs::path> implied_folders = folders_in("CPATH");
  for (const fs::path& folder : folders_in("CPLUS_INCLUDE_PATH")) implied_folders.push_back(folder);
  const auto key = [&]() -> std::optional<strings> {
    const std::optional<strings> given = job.key(implied_folders);
    if (!given) return {};
    return strings{"cpu",
                   tool,
                   stamp_of(tool),
                   fs::canonical(compiler),
                   stamp_of(compiler),
                   std::to_string(options.size())} +
           options + *given;
  };
  return cached(key, [&] { return build_library(job, tool, compiler, options); });
}

}  // namespace lockstep::rtc::detail
