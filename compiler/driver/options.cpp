#include "options.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>
#include <optional>

namespace lockstep::compiler {
namespace {

using std::size_t;
using std::string;
using std::string_view;

/// `joined` also lets the value follow a short name directly, as in `-O2`. A `list` is split at its commas.
enum class takes { nothing, value, joined, list, joined_list };

struct option {
  string_view names;  ///< Separated by spaces. nvcc takes each with one dash or two.
  takes argument;
  void (*apply)(options& into, const string& value);  ///< Null if it changes nothing on a CPU.
  string_view refusal = {};
};

void add(strings& to, const strings& words) { to = to + words; }

bool is_true(const string& value) {
  if (value != "true" && value != "false") throw failure("expected 'true' or 'false', not '" + value + "'");
  return value == "true";
}

/// Splits at any of `separators`, except inside double quotes, which go, and after a backslash.
strings split(string_view text, string_view separators, bool keep_quotes = false) {
  strings parts(1);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && i + 1 < text.size() && (text[i + 1] == '"' || separators.find(text[i + 1]) != string_view::npos)) {
      parts.back() += text[++i];
    } else if (c == '"') {
      quoted = !quoted;
      if (keep_quotes) parts.back() += c;
    } else if (!quoted && separators.find(c) != string_view::npos) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  std::erase(parts, "");
  return parts;
}

/// The words that a shell would make of `text`, without expanding any.
strings shell_words(string_view text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

/// nvcc splits another tool's options at commas, and then hands them to a shell.
strings tool_options(const string& value) {
  strings words;
  for (const string& part : split(value, ",", true)) add(words, shell_words(part));
  return words;
}

string architectures_as(string_view prefix) {
  string lines;
  for (const int each : known_architectures) lines.append(prefix).append(std::to_string(each)) += '\n';
  return lines;
}

void set_default_stream(options& into, const string& value) {
  if (value != "legacy" && value != "null" && value != "per-thread")
    throw failure("--default-stream takes 'legacy', 'null' or 'per-thread', not '" + value + "'");
  into.cuda.per_thread_stream = value == "per-thread";
}

void add_library(options& into, const string& name) {
  for (const string_view own :
       {"cudart", "cudart_static", "cudadevrt", "cuda", "curand", "curand_static", "nvToolsExt", "culibos", "nvidia-ml",
        "nvfatbin", "nvfatbin_static", "nvptxcompiler_static", "cufilt"}) {
    if (name == own) return;
  }
  for (const string own : {"nvrtc", "cublas"}) {
    if (name.starts_with(own)) return into.link_flags.push_back("-l:liblockstep_" + own + ".so.1");
  }
  for (const string_view vendor : {"cufft", "cusparse", "cusolver", "cudnn", "npp", "nccl"}) {
    if (name.starts_with(vendor)) throw failure("cannot honour '-l" + name + "': that library needs a GPU");
  }
  into.link_flags.push_back("-l" + name);
}

/// A toolkit's own headers must not come before the ones that stand in for them.
bool is_toolkits(const fs::path& directory) {
  std::error_code ignored;
  return fs::exists(directory / "crt/host_defines.h", ignored) ||
         (directory.filename() == "cccl" && fs::exists(directory / "../crt/host_defines.h", ignored));
}

void add_include(options& into, const char* flag, const fs::path& directory) {
  add(into.compile_flags, {is_toolkits(directory) ? "-idirafter" : flag, directory});
}

void set_standard(options& into, const string& value) {
  if (value.ends_with("++03") || value.ends_with("++98"))
    throw failure("cannot honour '-std=" + value + "': C++11 is the oldest");
  into.standard = value;
}

void set_language(options& into, const string& value) {
  if (value != "cu" && value != "c++" && value != "c")
    throw failure("-x takes 'cu', 'c++' or 'c', not '" + value + "'");
  into.language = value;
}

void want_dependencies(options& into, bool system_headers, bool alone) {
  into.dependencies.wanted = true;
  into.dependencies.system_headers = system_headers;
  if (alone) into.last = stage::dependencies;
}

#define LOCKSTEP_DOES(...) []([[maybe_unused]] options& o, [[maybe_unused]] const string& v) { __VA_ARGS__; }

const option known_options[] = {
    {"c compile", takes::nothing, LOCKSTEP_DOES(o.last = std::min(o.last, stage::compile))},
    {"dc device-c", takes::nothing,
     LOCKSTEP_DOES(o.last = std::min(o.last, stage::compile); o.cuda.relocatable = true)},
    {"dw device-w", takes::nothing, LOCKSTEP_DOES(o.last = std::min(o.last, stage::compile))},
    {"E preprocess", takes::nothing, LOCKSTEP_DOES(o.last = stage::preprocess)},
    {"lib", takes::nothing, LOCKSTEP_DOES(o.last = stage::archive)},
    {"dlink device-link", takes::nothing, LOCKSTEP_DOES(o.device_link = true)},
    {"r relocatable-link", takes::nothing, LOCKSTEP_DOES(o.partial_link = true)},
    {"run", takes::nothing, LOCKSTEP_DOES(o.run_program = true)},
    {"run-args", takes::list, LOCKSTEP_DOES(o.program_arguments.push_back(v))},
    {"o output-file", takes::value, LOCKSTEP_DOES(o.output = v)},
    {"odir output-directory", takes::value, LOCKSTEP_DOES(o.output_directory = v)},
    {"x", takes::value, set_language},
    {"h help", takes::nothing, LOCKSTEP_DOES(o.help = true)},
    {"V version", takes::nothing, LOCKSTEP_DOES(o.version = true)},
    {"v verbose", takes::nothing, LOCKSTEP_DOES(o.verbose = true)},
    {"dryrun", takes::nothing, LOCKSTEP_DOES(o.dry = true)},
    {"optf options-file", takes::list, LOCKSTEP_DOES(add(o.unread, split(support::read_file(v), " \t\r\n")))},
    {"code-ls list-gpu-code", takes::nothing, LOCKSTEP_DOES(o.listing += architectures_as("sm_"))},
    {"arch-ls list-gpu-arch", takes::nothing, LOCKSTEP_DOES(o.listing += architectures_as("compute_"))},

    {"M generate-dependencies", takes::nothing, LOCKSTEP_DOES(want_dependencies(o, true, true))},
    {"MM generate-nonsystem-dependencies", takes::nothing, LOCKSTEP_DOES(want_dependencies(o, false, true))},
    {"MD generate-dependencies-with-compile", takes::nothing, LOCKSTEP_DOES(want_dependencies(o, true, false))},
    {"MMD generate-nonsystem-dependencies-with-compile", takes::nothing,
     LOCKSTEP_DOES(want_dependencies(o, false, false))},
    {"MF dependency-output", takes::value, LOCKSTEP_DOES(o.dependencies.file = v)},
    {"MT dependency-target-name", takes::value, LOCKSTEP_DOES(o.dependencies.target = v)},
    {"MP generate-dependency-targets", takes::nothing, LOCKSTEP_DOES(o.dependencies.phony_targets = true)},

    {"I include-path", takes::joined_list, LOCKSTEP_DOES(add_include(o, "-I", v))},
    {"isystem system-include", takes::list, LOCKSTEP_DOES(add_include(o, "-isystem", v))},
    {"include pre-include", takes::list, LOCKSTEP_DOES(add(o.compile_flags, {"-include", v}))},
    {"D define-macro", takes::joined,
     LOCKSTEP_DOES(for (auto& m : split(v, ",", true)) add(o.compile_flags, {"-D" + m}))},
    {"U undefine-macro", takes::joined_list, LOCKSTEP_DOES(o.compile_flags.push_back("-U" + v))},
    {"L library-path", takes::joined_list, LOCKSTEP_DOES(o.link_flags.push_back("-L" + v))},
    {"l library", takes::joined_list, add_library},
    {"shared", takes::nothing, LOCKSTEP_DOES(o.link_flags.emplace_back("-shared"))},
    {"ccbin compiler-bindir", takes::value, LOCKSTEP_DOES(o.compiler = v)},
    {"Xcompiler compiler-options", takes::value, LOCKSTEP_DOES(add(o.host_flags, tool_options(v)))},
    {"Xlinker linker-options", takes::value,
     LOCKSTEP_DOES(for (auto& w : tool_options(v)) add(o.link_flags, {"-Xlinker", w}))},
    {"arbin archiver-binary", takes::value, LOCKSTEP_DOES(o.archiver = v)},
    {"Xarchive archive-options", takes::value, LOCKSTEP_DOES(add(o.archive_flags, tool_options(v)))},

    {"check", takes::nothing, LOCKSTEP_DOES(o.cuda.checked = true)},
    {"no-split", takes::nothing, LOCKSTEP_DOES(o.cuda.split = false)},
    {"split-report", takes::nothing, LOCKSTEP_DOES(o.cuda.split_report = true)},
    // For run-time compilation: writes the image of the device side, to which all the source belongs.
    {"program", takes::nothing, LOCKSTEP_DOES(o.last = stage::program; o.cuda.default_device = true)},
    {"ptx", takes::nothing, LOCKSTEP_DOES(o.last = stage::program; o.image_extension = ".ptx")},
    {"cubin", takes::nothing, LOCKSTEP_DOES(o.last = stage::program; o.image_extension = ".cubin")},
    {"fatbin", takes::nothing, LOCKSTEP_DOES(o.last = stage::program; o.image_extension = ".fatbin")},
    {"std", takes::value, set_standard},
    {"O optimize", takes::joined, LOCKSTEP_DOES(o.optimisation = v)},
    {"g debug lineinfo generate-line-info", takes::nothing,
     LOCKSTEP_DOES(o.cuda.line_information = true; o.host_flags.emplace_back("-g"))},
    {"G device-debug", takes::nothing, LOCKSTEP_DOES(o.cuda.unoptimised = true; o.host_flags.emplace_back("-g"))},
    {"pg profile", takes::nothing, LOCKSTEP_DOES(o.host_flags.emplace_back("-pg"))},
    {"w disable-warnings", takes::nothing, LOCKSTEP_DOES(o.host_flags.emplace_back("-w"))},
    {"Werror", takes::list, LOCKSTEP_DOES(if (v == "all-warnings") o.compile_flags.emplace_back("-Werror"))},
    {"Wno-deprecated-declarations", takes::nothing,
     LOCKSTEP_DOES(o.compile_flags.emplace_back("-Wno-deprecated-declarations"))},
    {"noeh no-exceptions", takes::nothing, LOCKSTEP_DOES(o.compile_flags.emplace_back("-fno-exceptions"))},
    {"ftemplate-depth", takes::value, LOCKSTEP_DOES(o.compile_flags.push_back("-ftemplate-depth=" + v))},
    {"fmad", takes::value, LOCKSTEP_DOES(o.cuda.fmad = is_true(v))},
    {"ftz", takes::value, LOCKSTEP_DOES(o.cuda.ftz = is_true(v))},
    {"use_fast_math", takes::nothing, LOCKSTEP_DOES(o.cuda.fast_math = o.cuda.ftz = true)},
    {"arch gpu-architecture", takes::value, LOCKSTEP_DOES(o.architectures.arch = v)},
    {"code gpu-code", takes::value, LOCKSTEP_DOES(o.architectures.code += ',' + v)},
    {"gencode generate-code", takes::value, LOCKSTEP_DOES(o.architectures.gencodes.push_back(v))},
    {"rdc relocatable-device-code", takes::value, LOCKSTEP_DOES(o.cuda.relocatable = is_true(v))},
    {"default-stream", takes::value, set_default_stream},
    {"forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts", takes::nothing,
     LOCKSTEP_DOES(o.forward_unknown = true)},

    // What is always so on a CPU, or only tunes the GPU's code or nvcc's own work.
    {"link m64 extended-lambda expt-extended-lambda expt-relaxed-constexpr allow-unsupported-compiler dlto "
     "dlink-time-opt lto gen-opt-lto extra-device-vectorization restrict res-usage resource-usage src-in-ptx "
     "source-in-ptx keep-device-functions no-compress nodlink no-device-link ewp extensible-whole-program err-no "
     "display-error-number no-err-no no-display-error-number objtemp objdir-as-tempdir Wreorder "
     "Wno-deprecated-gpu-targets Wdefault-stream-launch Wmissing-launch-bounds Wext-lambda-captures-this keep "
     "save-temps use-local-env force-cl-env-setup nohdinitlist no-host-device-initializer-list nohdmoveforward "
     "no-host-device-move-forward noprof dont-use-profile fdevice-syntax-only no-align-double reloc-ptx "
     "relocatable-ptx "
     "aug-hls augment-host-linker-script jobserver",
     takes::nothing, nullptr},
    {"Xptxas ptxas-options Xnvlink nvlink-options Xcudafe Xfatbin maxrregcount cudart cudadevrt "
     "prec-div prec-sqrt dopt split-compile Ofc Ofast-compile diag-suppress diag-warn diag-error "
     "compress-mode ftemplate-backtrace-limit static-global-template-stub device-entity-has-hidden-visibility "
     "brief-diag brief-diagnostics keep-dir ldir libdevice-directory target-dir target-directory opt-info "
     "optimization-info split-compile-extended fdevice-time-trace time idp input-drive-prefix ddp "
     "dependency-drive-prefix dp drive-prefix e entries qpp-config jtd jump-table-density device-stack-protector "
     "frandom-seed",
     takes::value, nullptr},
    {"m machine", takes::value, LOCKSTEP_DOES(if (v != "64") throw failure("only 64-bit code is supported"))},
    {"t threads", takes::joined, nullptr},

    {"optix-ir ltoir", takes::nothing, nullptr, "it makes code for a GPU"},
    {"cuda clean clean-targets", takes::nothing, nullptr, "no C++ or other file lies between a source and its object"},
    {"hls host-linker-script", takes::nothing, nullptr, "device code needs no linker script here"},
    {"sanitize", takes::nothing, nullptr, "it is for compute-sanitizer, whose work --check does"},
    {"astoolspatch compile-as-tools-patch", takes::nothing, nullptr, "it makes a patch for NVIDIA's tools"},
    {"m32", takes::nothing, nullptr, "only x86-64 is supported"},
};

#undef LOCKSTEP_DOES

/// The option that `word` spells, or null. Sets `value` if the word holds one.
const option* find_option(string_view word, std::optional<string>& value) {
  const string_view name = word.substr(word.starts_with("--") ? 2 : 1);
  const size_t equals = name.find('=');
  for (const option& candidate : known_options) {
    const strings names = split(candidate.names, " ");
    if (std::find(names.begin(), names.end(), name.substr(0, equals)) == names.end()) continue;
    if (equals != string_view::npos) value = name.substr(equals + 1);
    return &candidate;
  }
  for (const option& candidate : known_options) {
    const bool joins = candidate.argument == takes::joined || candidate.argument == takes::joined_list;
    if (!joins || word[1] != candidate.names[0]) continue;
    if (word[1] == 't' && word.find_first_not_of("0123456789", 2) != string_view::npos) continue;
    value = word.substr(2);
    return &candidate;
  }
  return nullptr;
}

}  // namespace

strings with_environment(const strings& arguments) {
  const auto words_of = [](const char* name) { return split(support::environment_variable(name), " \t\r\n"); };
  return words_of("NVCC_PREPEND_FLAGS") + arguments + words_of("NVCC_APPEND_FLAGS");
}

options read_options(strings arguments) {
  constexpr size_t most_arguments = 1 << 20;  // An options file may name itself.
  options result;
  strings unknown;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const string word = arguments[i];
    if (i > most_arguments) throw failure("the options files hold too many options");
    if (word.size() < 2 || word[0] != '-') {
      const bool quoted = word.size() > 2 && word.starts_with('"') && word.ends_with('"');  // For nvcc's shell.
      result.inputs.push_back(quoted ? word.substr(1, word.size() - 2) : word);
      continue;
    }
    std::optional<string> value;
    const option* const found = find_option(word, value);
    if (found == nullptr) {
      unknown.push_back(word);
      continue;
    }
    if (!found->refusal.empty()) throw failure("cannot honour '" + word + "': " + string(found->refusal));
    if (found->argument == takes::nothing && value) throw failure("'" + word + "' takes no value");
    if (found->argument != takes::nothing && !value) {
      if (++i == arguments.size()) throw failure("'" + word + "' needs a value");
      value = arguments[i];
    }
    if (found->apply == nullptr) continue;
    const bool list = found->argument == takes::list || found->argument == takes::joined_list;
    for (const string& item : list ? split(value.value_or(""), ",") : strings{value.value_or("")})
      found->apply(result, item);
    arguments.insert(arguments.begin() + static_cast<std::ptrdiff_t>(i) + 1, result.unread.begin(),
                     result.unread.end());
    result.unread.clear();
  }

  if (!unknown.empty() && !result.forward_unknown) {
    throw failure("unknown option '" + unknown[0] + "'; -Xcompiler passes an option to the host compiler");
  }
  add(result.host_flags, unknown);
  result.cuda.target = choose_target(result.architectures, support::chosen_card());
  return result;
}

translation read_launcher_command(const strings& arguments) {
  translation job;
  auto word = std::ranges::find(arguments, "--");
  if (arguments.end() - word < 2) throw failure("--launcher needs '--' and then the host compiler's command");
  job.cuda = read_options({arguments.begin(), word++}).cuda;
  job.cuda.ahead_of_time = true;

  const auto value = [&] {
    if (word + 1 == arguments.end()) throw failure("'" + *word + "' needs a value");
    return *++word;
  };
  while (++word != arguments.end()) {
    if (word->starts_with("-I") || *word == "-isystem") {
      const bool joined = word->starts_with("-I") && *word != "-I";
      const strings given = joined ? strings{*word} : strings{*word, value()};
      const string directory = given.back().substr(joined ? 2 : 0);
      add(job.flags, is_toolkits(directory) ? strings{"-idirafter", directory} : given);
    } else if (*word == "-o") {
      job.output = value();
    } else if (*word == "-c") {
      job.source = value();
    } else if (*word == "-x") {
      value();
    } else if (*word == "-MD" || *word == "-MMD") {
      job.dependencies.wanted = true;
      job.dependencies.system_headers = *word == "-MD";
    } else if (*word == "-MF") {
      job.dependencies.file = value();
    } else if (*word == "-MT") {
      job.dependencies.target = value();
    } else {
      job.cuda.line_information |= word->starts_with("-g") && *word != "-g0";
      job.flags.push_back(*word);
    }
  }
  if (job.source.empty() || job.output.empty()) throw failure("--launcher needs a command with '-c SOURCE -o OBJECT'");
  return job;
}

const char* const usage = R"(Usage: lockstep-cc [OPTION]... FILE...
Builds CUDA sources for the CPU. It takes nvcc's options, and .cu, .cpp, .c, .o, .a and .so files.

  --check                      always run under the checker, which then watches host code too
  --split-report, --no-split   say which kernels run in vectors and why others do not, or run all on fibers
  -o FILE                      name the output
  -c, -dc, -lib, -shared       make objects, a static library or a shared one
  -E                           write the preprocessed source
  -M, -MM, -MD, -MMD, -MF, -MT, -MP
                               write a rule for make
  -I, -isystem, -include, -D, -U, -L, -l
  -std=c++11 and later
  -O0 to -O3                   optimise host code; kernels are optimised unless there is -G
  --fmad, --ftz, --use_fast_math
  -g, -lineinfo                add debug information
  -arch, -gencode              name architectures; the card's is built
  -rdc=true                    share __device__ variables among files
  -ccbin COMPILER              choose the compiler that links, and that takes C and C++ files
  -Xcompiler, -Xlinker         pass options on; none changes a kernel's code
  -run, -v, -dryrun, --version

NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS hold more options.
LOCKSTEP_DEVICE names the card: sm_75, sm_80, sm_86, sm_89, or sm_90, the default.
)";

}  // namespace lockstep::compiler
