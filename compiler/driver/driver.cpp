#include "driver.hpp"

#include <algorithm>
#include <cstdlib>

#include "configuration.hpp"
#include "frontend/invocation.hpp"
#include "process.hpp"
#include "programs/image_text.hpp"
#include "toolkit.hpp"

namespace lockstep::compiler {
namespace {

std::string choose_compiler(const options& asked) {
  const char* const from_environment = std::getenv("NVCC_CCBIN");
  const fs::path named = !asked.compiler.empty() ? asked.compiler : from_environment != nullptr ? from_environment : "";
  if (named.empty()) return fs::exists(configuration::host_compiler) ? configuration::host_compiler : "c++";
  return fs::is_directory(named) ? named / "g++" : named;
}

/// "cu", "c++" or "c", or nothing for the linker's inputs.
std::string language_of(const fs::path& input, const options& asked) {
  const std::string name = input.filename();
  const std::string extension = name.substr(std::min(name.size(), name.rfind('.')));
  if (extension == ".o" || extension == ".obj" || extension == ".a" || extension == ".so" ||
      name.find(".so.") != std::string::npos) {
    return "";
  }
  if (!asked.language.empty()) return asked.language;
  if (extension == ".cu" || extension == ".c") return extension.substr(1);
  if (extension == ".cpp" || extension == ".cc" || extension == ".cxx") return "c++";
  throw failure("cannot tell what to do with '" + input.string() + "'; -x cu makes it a CUDA source");
}

/// The frames that a report of the checker names must be there, with their lines.
strings checked_host_flags(const strings& given) {
  for (const std::string sanitizer : {"address", "thread"}) {
    if (uses_sanitizer(given, sanitizer))
      throw failure("--check cannot be combined with '-fsanitize=" + sanitizer + "'");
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
      strings target;
      for (const int each : asked_.cuda.target.listed)
        target = target + strings{"-arch", "compute_" + std::to_string(each)};
      if (announce(strings{"clang"} + target + with_headers(flags) + strings{source, "-o", output}))
        compile_cuda({flags, asked_.cuda, source, output, asked_.last, dependencies});
      return;
    }
    flags = with_headers(flags + asked_.host_flags + driver_macros(asked_.cuda));
    const fs::path to = asked_.last == stage::dependencies ? "/dev/null" : output.empty() ? "-" : output;
    run(strings{compiler_} + (asked_.cuda.checked ? checked_host_flags(flags) : flags) + rule_flags(dependencies) +
        strings{asked_.last < stage::compile ? "-E" : "-c", "-x", language, source, "-o", to});
  }

  /// For cuModuleLoad.
  void write_image(const fs::path& source, const std::string& language, const fs::path& temporary) const {
    if (language != "cu") throw failure("'" + source.string() + "' has no device code; -x cu makes it a CUDA source");
    compile(source, language, temporary);
    if (asked_.dry) return;
    support::write_file(output_or(source.stem().concat(asked_.image_extension)),
                        detail::cpu::image_as_text(support::read_file(temporary)));
  }

  /// The file that a stage before linking makes of `source`. Empty for standard output.
  [[nodiscard]] fs::path output_of(const fs::path& source) const {
    return asked_.last < stage::program && asked_.output.empty() ? "" : output_or(source.stem().concat(".o"));
  }

  /// Device code is linked when it first runs, so the device linker's object is empty.
  void link_device() const { run({compiler_, "-c", "-x", "c++", "/dev/null", "-o", output_or("a_dlink.o")}); }

  void archive(const strings& objects) const {
    if (!asked_.dry) fs::remove(output_or("a.a"));
    run(strings{asked_.archiver} + asked_.archive_flags + strings{"qcs", output_or("a.a")} + objects);
  }

  void link_partly(const strings& objects) const {
    run(strings{compiler_, "-r", "-nostdlib", "-o", output_or("a.out")} + objects);
  }

  /// Lockstep's own library has a copy of the runtime, and templates of the C++ library. So it comes after both.
  /// CMake takes each plain -l here for one that all CUDA code needs.
  void link(const strings& objects) const {
    const fs::path program = output_or("a.out");
    run(strings{compiler_, "-o", program} + configuration::sanitizer_flags + library_folders() +
        strings{"-Xlinker", "-rpath", "-Xlinker", find_toolkit() / "lib64", "-Wl,-ulockstep_add_unit"} +
        openmp_first() + strings{"-Wl,--start-group"} + objects + asked_.host_flags + asked_.link_flags +
        strings{"-Wl,--end-group,-l:liblockstep_runtime.so.1,-lstdc++,-llockstep_cpu,-lgomp", "-lcudadevrt",
                "-lcudart_static", "-lstdc++", "-lm"});
    if (asked_.run_program) run_program(program);
  }

  void run_program(const fs::path& program) const { run(strings{fs::absolute(program)} + asked_.program_arguments); }

 private:
  /// LLVM's OpenMP, which clang's code needs, then serves all of the program.
  [[nodiscard]] strings openmp_first() const {
    if (!uses_openmp(asked_.host_flags) && std::ranges::count(asked_.link_flags, "-lgomp") == 0) return {};
    return {std::string("-Wl,--push-state,--no-as-needed,") + configuration::openmp_library + ",--pop-state"};
  }

  /// Returns whether to run it.
  [[nodiscard]] bool announce(const strings& words) const {
    if (asked_.verbose || asked_.dry) std::fputs(shown(words).c_str(), stderr);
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
  if (asked.verbose || asked.dry) std::fputs(shown_settings().c_str(), stderr);
  if (asked.inputs.empty()) throw failure("no input files; --help lists the options");
  if (asked.run_program && asked.inputs.size() == 1 && asked.inputs[0].ends_with(".exe"))
    return builder(asked).run_program(asked.inputs[0]);
  std::size_t sources = 0;
  for (const std::string& input : asked.inputs) {
    std::error_code ignored;
    const std::string language = language_of(input, asked);
    // The host compiler judges its own inputs: builds name one that is not there, to ask it for its version.
    if (!asked.dry && !language.starts_with("c+") && language != "c" && !fs::exists(input, ignored))
      throw failure("there is no file '" + input + "'");
    if (fs::equivalent(input, asked.output, ignored)) throw failure("the output would overwrite '" + input + "'");
    sources += language.empty() ? 0 : 1;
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
    if (asked.last == stage::program && !asked.image_extension.empty()) {
      tools.write_image(input, language, objects.back());
    } else if (!language.empty()) {
      tools.compile(input, language, joins ? fs::path(objects.back()) : tools.output_of(input));
    }
  }
  if (asked.last == stage::archive) tools.archive(objects);
  if (asked.last == stage::link) asked.partial_link ? tools.link_partly(objects) : tools.link(objects);
}

}  // namespace lockstep::compiler
