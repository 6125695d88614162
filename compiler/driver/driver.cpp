#include "driver.hpp"

#include <algorithm>
#include <cstdlib>

#include "configuration.hpp"
#include "failure.hpp"

namespace lockstep::cc {
namespace {

/// Where Lockstep's headers and its library are.
struct installation {
  command includes;
  std::string library;
};

/// In a build tree, a file beside the program lists the library and then the include directories.
installation find_installation() {
  const fs::path bin = own_path().parent_path();
  installation found;
  if (fs::exists(bin / "lockstep-cc.paths")) {
    const std::string lines = read_file(bin / "lockstep-cc.paths");
    for (std::size_t start = 0, end = 0; (end = lines.find('\n', start)) != std::string::npos; start = end + 1) {
      (start == 0 ? found.library : found.includes.emplace_back()) = lines.substr(start, end - start);
    }
  } else {
    const fs::path include = (bin / configuration::include_from_bin).lexically_normal();
    found = {{include / "lockstep/headers"}, (bin / configuration::library_from_bin).lexically_normal()};
    // Naming one of the compiler's own directories would reorder them, which breaks libstdc++.
    if (include != "/usr/include") found.includes.push_back(include);
  }
  if (found.includes.empty() || !fs::exists(fs::path(found.includes[0]) / "cuda_runtime.h")) {
    throw failure("Lockstep's headers are not where they belong, relative to '" + bin.string() + "'");
  }
  if (fs::is_directory(configuration::thrust)) found.includes.emplace_back(configuration::thrust);
  return found;
}

std::string choose_compiler(const options& asked) {
  const char* const from_environment = std::getenv("NVCC_CCBIN");
  const fs::path named = !asked.compiler.empty() ? asked.compiler : from_environment != nullptr ? from_environment : "";
  if (named.empty()) return fs::exists(configuration::compiler) ? configuration::compiler : "c++";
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

/// nvcc's -O is for host code, and it optimises kernels unless there is -G. g++ vectorises them at -O3.
std::string optimisation_flag(const options& asked, bool cuda) {
  const bool for_speed = asked.optimisation.empty() || asked.optimisation == "2";
  if (cuda && for_speed && !asked.debug_kernels) return "-O3";
  return "-O" + (asked.optimisation.empty() ? "0" : asked.optimisation);
}

class builder {
 public:
  explicit builder(const options& asked)
      : asked_(asked), lockstep_(find_installation()), compiler_(choose_compiler(asked)) {}

  /// Takes the source as far as was asked, but no further than an object.
  void compile(const fs::path& source, const std::string& language, const fs::path& output) const {
    const dependency_request dependencies = dependencies_of(source);
    command flags = command{optimisation_flag(asked_, language == "cu"), "-D__LOCKSTEP_CC__"};
    if (language != "c") {
      flags = flags + configuration::dialect_flags;
      if (!asked_.standard.empty()) flags.push_back("-std=" + asked_.standard);
    }
    if (language == "cu") flags.emplace_back("-DLOCKSTEP_KERNEL_SOURCE");
    // Reports give the place of an allocation, which may be in plain C++.
    if (language != "cu" && asked_.cuda.checked)
      flags = flags + command{"-g1", "-gdwarf-4", "-fno-optimize-sibling-calls"};
    for (const std::string& directory : lockstep_.includes) flags = flags + command{"-isystem", directory};
    flags = flags + configuration::sanitizer_flags + asked_.compile_flags + asked_.host_flags;
    if (language == "cu") {
      return translate({{}, compiler_, flags, asked_.cuda, source, output, asked_.last, dependencies}, asked_.run);
    }
    const fs::path to = asked_.last == stage::dependencies ? "/dev/null" : output.empty() ? "-" : output;
    asked_.run(command{compiler_} + flags + dependencies.flags(dependencies.file) +
               command{asked_.last < stage::compile ? "-E" : "-c", "-x", language, source, "-o", to});
  }

  /// The file that a stage before linking makes of `source`. Empty for standard output.
  [[nodiscard]] fs::path output_of(const fs::path& source) const {
    if (asked_.last < stage::rewrite && asked_.output.empty()) return {};
    return output_or(asked_.last == stage::rewrite ? source.filename().concat(".cpp.ii") : source.stem().concat(".o"));
  }

  /// The host's linker does all the linking, so the device linker's object is empty.
  void link_device() const { asked_.run({compiler_, "-c", "-x", "c++", "/dev/null", "-o", output_or("a_dlink.o")}); }

  void archive(const command& objects) const {
    if (!asked_.run.dry) fs::remove(output_or("a.a"));
    asked_.run(command{"ar", "qcs", output_or("a.a")} + objects);
  }

  /// The two libraries at the end are named for the sake of `-ccbin gcc`.
  void link(const command& objects) const {
    const fs::path program = output_or("a.out");
    asked_.run(command{compiler_, "-fopenmp", "-o", program} + configuration::sanitizer_flags + objects +
               asked_.host_flags + asked_.link_flags + command{lockstep_.library} + configuration::checker_libraries +
               configuration::openmp_libraries + configuration::export_options + command{"-lstdc++", "-lm"});
    if (asked_.run_program) asked_.run(command{fs::absolute(program)} + asked_.program_arguments);
  }

 private:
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
  installation lockstep_;
  std::string compiler_;
};

}  // namespace

fs::path own_path() { return fs::read_symlink("/proc/self/exe"); }

void build(const options& asked) {
  if (asked.inputs.empty()) throw failure("no input files; --help lists the options");
  std::size_t sources = 0;
  for (const std::string& input : asked.inputs) {
    std::error_code ignored;
    if (!asked.run.dry && !fs::exists(input, ignored)) throw failure("there is no file '" + input + "'");
    if (fs::equivalent(input, asked.output, ignored)) throw failure("the output would overwrite '" + input + "'");
    sources += language_of(input, asked).empty() ? 0 : 1;
  }
  const bool joins = asked.last > stage::compile;
  if (!joins && sources > 1 && !asked.output.empty())
    throw failure("-o names one output, but there are several sources");

  const builder tools(asked);
  if (asked.device_link) return tools.link_device();
  const temporary_directory work;
  command objects;
  for (const std::string& input : asked.inputs) {
    const std::string language = language_of(input, asked);
    objects.push_back(language.empty() ? input : (work / (std::to_string(objects.size()) + ".o")).string());
    if (!language.empty()) tools.compile(input, language, joins ? fs::path(objects.back()) : tools.output_of(input));
  }
  if (asked.last == stage::archive) tools.archive(objects);
  if (asked.last == stage::link) tools.link(objects);
}

}  // namespace lockstep::cc
