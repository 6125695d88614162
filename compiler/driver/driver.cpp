#include "driver.hpp"

#include <algorithm>
#include <cstdlib>

#include "configuration.hpp"
#include "own_files.hpp"
#include "process.hpp"

namespace lockstep::compiler {
namespace {

/// Where Lockstep's headers and its library are.
struct installation {
  strings includes;
  std::string library;
};

/// In a build tree, a file beside the program lists the library and then the include directories.
installation find_installation() {
  const fs::path bin = own_path().parent_path();
  installation found;
  if (fs::exists(bin / "lockstep-cc.paths")) {
    const std::string lines = support::read_file(bin / "lockstep-cc.paths");
    for (std::size_t start = 0, end = 0; (end = lines.find('\n', start)) != std::string::npos; start = end + 1) {
      (start == 0 ? found.library : found.includes.emplace_back()) = lines.substr(start, end - start);
    }
  } else {
    const fs::path include = (bin / configuration::include_from_bin).lexically_normal();
    found = {{include / "lockstep/headers", include / "lockstep/cccl"},
             (bin / configuration::library_from_bin).lexically_normal()};
    // Naming one of the compiler's own directories would reorder them, which breaks libstdc++.
    if (include != "/usr/include") found.includes.push_back(include);
  }
  if (found.includes.empty() || !fs::exists(fs::path(found.includes[0]) / "cuda_runtime.h")) {
    throw failure("Lockstep's headers are not where they belong, relative to '" + bin.string() + "'");
  }
  return found;
}

std::string choose_compiler(const options& asked) {
  const char* const from_environment = std::getenv("NVCC_CCBIN");
  const fs::path named = !asked.compiler.empty() ? asked.compiler : from_environment != nullptr ? from_environment : "";
  if (named.empty()) return fs::exists(configuration::host_compiler) ? configuration::host_compiler : "c++";
  return fs::is_directory(named) ? named / "g++" : named;
}

/// "cu", "c++" or "c", or nothing for the linker's inputs.
std::string language_of(const fs::path& input, const options& asked) {
  const std::string extension = input.extension();
  if (extension == ".o" || extension == ".obj" || extension == ".a" || extension == ".so" ||
      input.filename().string().find(".so.") != std::string::npos) {
    return "";
  }
  if (!asked.language.empty()) return asked.language;
  if (extension == ".cu" || extension == ".c") return extension.substr(1);
  if (extension == ".cpp" || extension == ".cc" || extension == ".cxx") return "c++";
  throw failure("cannot tell what to do with '" + input.string() + "'; -x cu makes it a CUDA source");
}

/// Lockstep's come before any other system headers, such as another CCCL.
strings with_headers(const strings& flags) {
  strings all;
  for (const std::string& directory : find_installation().includes) all = all + strings{"-isystem", directory};
  return all + flags;
}

/// The frames that a report of the checker names must be there, with their lines.
strings checked_host_flags(const strings& given) {
  for (const std::string& flag : given) {
    if (flag.starts_with("-fsanitize=") &&
        (flag.find("address") != std::string::npos || flag.find("thread") != std::string::npos)) {
      throw failure("--check cannot be combined with '" + flag + "'");
    }
  }
  const auto level =
      std::find_if(given.rbegin(), given.rend(), [](const std::string& flag) { return flag.starts_with("-g"); });
  return given +
         strings{"-gdwarf-4", level == given.rend() || *level == "-g0" ? "-g1" : *level, "-fno-optimize-sibling-calls"};
}

/// What the host compiler has no warning for, clang may. That must not stop a build which passes with nvcc.
strings without_werror(strings flags) {
  std::erase_if(flags,
                [](const std::string& flag) { return flag.starts_with("-Werror") || flag == "-pedantic-errors"; });
  return flags;
}

strings rule_flags(const dependency_request& request) {
  if (!request.wanted) return {};
  return strings{request.system_headers ? "-MD" : "-MMD", "-MF", request.file.empty() ? "-" : request.file, "-MT",
                 request.target} +
         (request.phony_targets ? strings{"-MP"} : strings{});
}

void require_success(int status) {
  if (status != 0) throw child_failed{status};
}

class builder {
 public:
  explicit builder(const options& asked) : asked_(asked), compiler_(choose_compiler(asked)) {}

  /// Takes the source as far as was asked, but no further than an object.
  void compile(const fs::path& source, const std::string& language, const fs::path& output) const {
    const dependency_request dependencies = dependencies_of(source);
    strings flags = strings{"-O" + (asked_.optimisation.empty() ? "0" : asked_.optimisation)} +
                    configuration::sanitizer_flags + asked_.compile_flags;
    if (language != "c" && !asked_.standard.empty()) flags.push_back("-std=" + asked_.standard);
    if (language == "cu") {
      flags = flags + without_werror(asked_.host_flags) + strings{"-DLOCKSTEP_KERNEL_SOURCE"};
      if (announce(strings{"clang"} + with_headers(flags) + strings{source, "-o", output}))
        compile_cuda({flags, asked_.cuda, source, output, asked_.last, dependencies});
      return;
    }
    flags = with_headers(flags + asked_.host_flags + strings{"-D__LOCKSTEP_CC__"});
    const fs::path to = asked_.last == stage::dependencies ? "/dev/null" : output.empty() ? "-" : output;
    run(strings{compiler_} + (asked_.cuda.checked ? checked_host_flags(flags) : flags) + rule_flags(dependencies) +
        strings{asked_.last < stage::compile ? "-E" : "-c", "-x", language, source, "-o", to});
  }

  /// The file that a stage before linking makes of `source`. Empty for standard output.
  [[nodiscard]] fs::path output_of(const fs::path& source) const {
    return asked_.last < stage::program && asked_.output.empty() ? "" : output_or(source.stem().concat(".o"));
  }

  /// Device code is linked when it first runs, so the device linker's object is empty.
  void link_device() const { run({compiler_, "-c", "-x", "c++", "/dev/null", "-o", output_or("a_dlink.o")}); }

  void archive(const strings& objects) const {
    if (!asked_.dry) fs::remove(output_or("a.a"));
    run(strings{"ar", "qcs", output_or("a.a")} + objects);
  }

  /// The two libraries at the end are named for the sake of `-ccbin gcc`.
  void link(const strings& objects) const {
    const fs::path program = output_or("a.out");
    // Placed so, LLVM's OpenMP serves all of a program whose own code uses OpenMP, and no other program needs it.
    const strings openmp{"-Wl,--push-state,--as-needed", configuration::openmp_library, "-Wl,--pop-state"};
    run(strings{compiler_, "-fopenmp", "-o", program} + configuration::sanitizer_flags + objects + openmp +
        asked_.host_flags + asked_.link_flags + openmp + strings{find_installation().library} +
        configuration::checker_libraries + strings{"-lstdc++", "-lm"});
    if (asked_.run_program) run(strings{fs::absolute(program)} + asked_.program_arguments);
  }

 private:
  /// Returns whether to run it.
  [[nodiscard]] bool announce(const strings& words) const {
    std::string line = "#$";
    for (const std::string& word : words) line += word.find(' ') == std::string::npos ? ' ' + word : " \"" + word + '"';
    if (asked_.verbose || asked_.dry) std::fprintf(stderr, "%s\n", line.c_str());
    return !asked_.dry;
  }

  void run(const strings& words) const {
    if (announce(words)) require_success(support::run(words));
  }

  [[nodiscard]] fs::path output_or(const fs::path& standard) const {
    return asked_.output.empty() ? asked_.output_directory / standard : asked_.output;
  }

  [[nodiscard]] dependency_request dependencies_of(const fs::path& source) const {
    dependency_request request = asked_.dependencies;
    const bool alone = asked_.last == stage::dependencies;
    const fs::path object = asked_.output_directory / source.stem().concat(".o");
    const fs::path target = alone || asked_.output.empty() ? object : asked_.output;
    if (request.target.empty()) request.target = quote_for_make(target);
    if (request.file.empty()) request.file = alone ? asked_.output : fs::path(target).replace_extension(".d");
    return request;
  }

  const options& asked_;
  std::string compiler_;
};

}  // namespace

// In a copy of this process, which an interrupt or a crash can end without leaving files behind.
void compile_cuda(translation job) {
  job.flags = with_headers(job.cuda.checked ? checked_host_flags(job.flags) : job.flags);
  require_success(support::run_in_copy("clang", [&] {
    try {
      return translate(job) ? 0 : 1;
    } catch (const std::exception& problem) {
      std::fprintf(stderr, "lockstep-cc: error: %s\n", problem.what());
      return 1;
    }
  }));
}

void build(const options& asked) {
  if (asked.inputs.empty()) throw failure("no input files; --help lists the options");
  std::size_t sources = 0;
  for (const std::string& input : asked.inputs) {
    std::error_code ignored;
    if (!asked.dry && !fs::exists(input, ignored)) throw failure("there is no file '" + input + "'");
    if (fs::equivalent(input, asked.output, ignored)) throw failure("the output would overwrite '" + input + "'");
    sources += language_of(input, asked).empty() ? 0 : 1;
  }
  const bool joins = asked.last > stage::compile;
  if (!joins && sources > 1 && !asked.output.empty())
    throw failure("-o names one output, but there are several sources");

  const builder tools(asked);
  if (asked.device_link) return tools.link_device();
  const support::work_folder work;
  strings objects;
  for (const std::string& input : asked.inputs) {
    const std::string language = language_of(input, asked);
    objects.push_back(language.empty() ? input : (work / (std::to_string(objects.size()) + ".o")).string());
    if (!language.empty()) tools.compile(input, language, joins ? fs::path(objects.back()) : tools.output_of(input));
  }
  if (asked.last == stage::archive) tools.archive(objects);
  if (asked.last == stage::link) tools.link(objects);
}

}  // namespace lockstep::compiler
