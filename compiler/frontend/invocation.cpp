#include "frontend/invocation.hpp"

#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/xxhash.h>

#include "configuration.hpp"

namespace lockstep::compiler {
namespace {

using support::strings;
using support::operator+;

bool starts_with_any(StringRef flag, std::initializer_list<StringRef> starts) {
  return any_of(starts, [&](StringRef start) { return flag.starts_with(start); });
}

/// Those that decide what the source says, and how its types are laid out. No other option reaches kernels.
bool is_for_both_sides(StringRef flag) {
  return starts_with_any(flag, {"-D",
                                "-U",
                                "-I",
                                "-i",
                                "-std",
                                "-W",
                                "-w",
                                "-pedantic",
                                "-m",
                                "-pthread",
                                "--sysroot",
                                "--gcc-",
                                "-nostdinc",
                                "-ftemplate-",
                                "-fconstexpr-",
                                "-fbracket-depth",
                                "-fno-exceptions",
                                "-fno-rtti",
                                "-fshort-",
                                "-fsigned-char",
                                "-funsigned-char",
                                "-fchar8_t",
                                "-fno-char8_t",
                                "-fpack-struct",
                                "-fms-extensions",
                                "-fno-access-control",
                                "-fno-operator-names",
                                "-fdiagnostics-",
                                "-fcolor-",
                                "-ferror-limit"}) ||
         flag.contains("-prefix-map=");
}

/// The flags were written for any host compiler. What clang does not know only tunes that one's work.
strings flags_for(side which, const strings& given, clang::driver::Driver& quiet) {
  SmallVector<const char*> words;
  for (const std::string& each : given) words.push_back(each.c_str());
  bool ignored = false;
  const opt::InputArgList parsed = quiet.ParseArgStrings(words, false, ignored);
  strings kept;
  for (const opt::Arg* each : parsed) {
    opt::ArgStringList spelt;
    each->render(parsed, spelt);
    StringRef flag = spelt.empty() ? "" : spelt[0];
    if (each->getOption().getKind() == opt::Option::UnknownClass || each->getOption().getName().starts_with("flto"))
      continue;
    if (which == side::host || is_for_both_sides(flag)) {
      kept.insert(kept.end(), spelt.begin(), spelt.end());
    } else if (uses_openmp({flag.str()})) {
      kept.emplace_back("-D_OPENMP=201511");
    }
  }
  return kept;
}

strings nvcc_macros(const cuda_settings& cuda) {
  strings macros{"-D__CUDACC__=1", "-D__CUDACC_EXTENDED_LAMBDA__=1", "-D__CUDACC_RELAXED_CONSTEXPR__=1"};
  if (cuda.relocatable) macros.emplace_back("-D__CUDACC_RDC__=1");
  if (cuda.unoptimised) macros.emplace_back("-D__CUDACC_DEBUG__=1");
  return macros + driver_macros(cuda);
}

/// What nvcc takes in silence, or with a warning.
const strings leniency{"-Wno-unknown-warning-option",
                       "-Wno-unused-command-line-argument",
                       "-Wno-unknown-cuda-version",
                       "-Wno-unknown-pragmas",
                       "-Wno-ignored-optimization-argument",
                       "-Wno-c++11-narrowing",
                       "-Wno-register",
                       "-Wno-pass-failed",
                       "-Wno-cuda-compat",
                       "-Wno-enum-constexpr-conversion",
                       "-Wno-error=non-pod-varargs",
                       "-Wno-missing-template-arg-list-after-template-kw",
                       "-Wno-reserved-user-defined-literal",
                       "-Wno-vla-cxx-extension",
                       "-Wno-nvcc-compat",
                       "-Wno-undefined-internal",
                       "-Wno-c++20-extensions",
                       "-fno-strict-return",
                       "-ferror-limit=0",
                       "-ftemplate-depth=1024"};

/// Host code was tested with g++, where a signed product that overflows nearly always wraps. clang counts on none.
strings overflow_flags(const translation& job, side which) {
  return which == side::host && !uses_sanitizer(job.flags) ? strings{"-fwrapv"} : strings{};
}

strings driver_command(const translation& job, side which, clang::driver::Driver& quiet) {
  strings words = strings{configuration::clang,
                          "--driver-mode=g++",
                          "-x",
                          "cuda",
                          "-nocudainc",
                          "-nocudalib",
                          "--cuda-path=/dev/null",
                          "--cuda-gpu-arch=sm_" + std::to_string(job.cuda.target.architecture),
                          "--cuda-feature=+ptx85",
                          "-Xclang",
                          "-target-sdk-version=12.5",
                          "-Xclang",
                          "-fcuda-allow-variadic-functions",
                          "-fsyntax-only",
                          "-include",
                          "lockstep/cpu/compiled/prelude.hpp"} +
                  strings(version_flags.begin(), version_flags.end()) + nvcc_macros(job.cuda) + leniency +
                  overflow_flags(job, which) + flags_for(which, job.flags, quiet);
  if (job.cuda.relocatable) words = words + strings{"-Xclang", "-fgpu-rdc"};
  // The host's side skips the device's code, so only the other can tell what is unused.
  if (which == side::host)
    return words + strings{"--cuda-host-only",
                           "-Wno-unused",
                           "-Wno-unused-parameter",
                           "-Wno-unused-but-set-parameter",
                           "-fno-sanitize=function",
                           "-Xclang",
                           "-fcuda-include-gpubinary",
                           "-Xclang",
                           "/dev/null",
                           job.source};
  // Kernels pun types freely, above all for wide loads, and nvcc lets them.
  return words + strings{"--cuda-device-only",
                         "-O2",
                         "-Xclang",
                         "-disable-llvm-passes",
                         "-Xclang",
                         "-no-enable-noundef-analysis",
                         "-fno-strict-aliasing",
                         "-ffp-contract=off",
                         "-fno-math-errno",
                         "-fdebug-compilation-dir=.",
                         job.source};
}

/// clang's driver gives a GPU no sanitizer. Those that need type information stay out.
void add_undefined_behaviour_checks(clang::CompilerInvocation& device, const translation& job) {
  clang::CompilerInvocation host;
  configure(host, job, side::host);
  device.getLangOpts().Sanitize.Mask = host.getLangOpts().Sanitize.Mask & clang::SanitizerKind::Undefined &
                                       ~(clang::SanitizerKind::Vptr | clang::SanitizerKind::Function);
  device.getCodeGenOpts().SanitizeRecover = host.getCodeGenOpts().SanitizeRecover;
  device.getCodeGenOpts().SanitizeTrap = host.getCodeGenOpts().SanitizeTrap;
}

}  // namespace

strings driver_macros(const cuda_settings& cuda) {
  strings listed;
  for (const int each : cuda.target.listed) listed.push_back(std::to_string(each * 10));
  strings macros{"-D__NVCC__=1",
                 "-D__CUDACC_VER_MAJOR__=13",
                 "-D__CUDACC_VER_MINOR__=0",
                 "-D__CUDACC_VER_BUILD__=88",
                 "-D__CUDA_API_VER_MAJOR__=13",
                 "-D__CUDA_API_VER_MINOR__=0",
                 "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1",
                 "-D__CUDACC_DEVICE_ATOMIC_BUILTINS__=1",
                 "-D__LOCKSTEP_CC__=1",
                 "-D__CUDA_ARCH_LIST__=" + join(listed, ",")};
  if (cuda.per_thread_stream) macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  return macros;
}

bool uses_openmp(const strings& flags) {
  return any_of(flags, [](StringRef flag) { return flag == "-fopenmp" || flag.starts_with("-fopenmp="); });
}

bool uses_sanitizer(const strings& flags, std::string_view part) {
  return any_of(flags, [&](StringRef flag) { return flag.consume_front("-fsanitize=") && flag.contains(part); });
}

void configure(clang::CompilerInvocation& invocation, const translation& job, side which) {
  clang::DiagnosticOptions& options = *new clang::DiagnosticOptions;  // It may be counted, and so never freed.
  clang::IgnoringDiagConsumer nobody;
  clang::TextDiagnosticPrinter printer(errs(), options_argument(options));
  printer.setPrefix("lockstep-cc");
  clang::DiagnosticsEngine silence(new clang::DiagnosticIDs, options_argument(options), &nobody, false);
  clang::DiagnosticsEngine errors(new clang::DiagnosticIDs, options_argument(options), &printer, false);
  errors.setIgnoreAllWarnings(true);
  clang::driver::Driver quiet(configuration::clang, "x86_64-pc-linux-gnu", silence);
  clang::driver::Driver driver(configuration::clang, "x86_64-pc-linux-gnu", errors);

  const strings command = driver_command(job, which, quiet);
  SmallVector<const char*> words;
  for (const std::string& each : command) words.push_back(each.c_str());
  const std::unique_ptr<clang::driver::Compilation> jobs(driver.BuildCompilation(words));
  if (jobs == nullptr || jobs->getJobs().empty() || errors.hasErrorOccurred() ||
      !clang::CompilerInvocation::CreateFromArgs(invocation, jobs->getJobs().begin()->getArguments(), errors)) {
    throw std::runtime_error("clang refuses the options");
  }
  // Names of static kernels and variables hold it, so it must differ between units.
  invocation.getLangOpts().CUID =
      utohexstr(xxh3_64bits(support::fs::absolute(job.source).string() + join(job.flags, " ")));
  invocation.getFrontendOpts().DisableFree = true;
  invocation.getFrontendOpts().OutputFile = job.output.empty() ? "-" : job.output;
  invocation.getFrontendOpts().SkipFunctionBodies = which == side::host || job.cuda.default_device;
  clang::CodeGenOptions& code = invocation.getCodeGenOpts();
  code.ClearASTBeforeBackend = false;
  if (which == side::host) return;
  // Diagnostics and the checker need the lines in any build.
  code.setDebugInfo(job.cuda.unoptimised ? codegenoptions::FullDebugInfo : codegenoptions::DebugLineTablesOnly);
  code.DwarfVersion = 4;
  code.VerifyModule = false;
  code.DebugInfoForProfiling = uses_sanitizer(job.flags);  // Else its reports have no line where nothing was inlined.
  if (uses_sanitizer(job.flags)) add_undefined_behaviour_checks(invocation, job);
}

}  // namespace lockstep::compiler
