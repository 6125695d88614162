#include "instrumentation.hpp"

#include <algorithm>
#include <cstdio>

#include "editor.hpp"
#include "failure.hpp"

namespace lockstep::cc {
namespace {

const char* const alignment_check = "void @lockstep_detail_require_alignment(i8*";

/// The name of the first value in `line` from `from` on.
std::string value_at(const std::string& line, std::size_t from) {
  from = line.find('%', from);
  return from == std::string::npos ? "" : line.substr(from, line.find(',', from) - from);
}

/// For a line like: call void @llvm.memcpy.p0.p0.i64(ptr align 16 %a, ptr align 16 %b, i64 16, i1 false), !dbg !3
std::string alignment_checks(const std::string& line) {
  const std::size_t place = line.find(", !dbg ");
  std::string checks;
  for (std::size_t at = 0; place != std::string::npos && (at = line.find(" align ", at + 1)) != std::string::npos;) {
    unsigned alignment = 0;
    char sigil = 0;
    if (std::sscanf(&line[at], " align %u %c", &alignment, &sigil) != 2 || sigil != '%' || alignment == 1) continue;
    checks += joined({"  call ", alignment_check, " ", value_at(line, at), ", i64 ", std::to_string(alignment), ")",
                      line.substr(place, line.find(',', place + 1) - place), "\n"});
  }
  return checks;
}

/// For a line like: %bf.clear = and i8 %bf.load, -8
void hide_load(const std::string& line, std::string& earlier_lines) {
  const std::size_t load = earlier_lines.rfind("  " + value_at(line, line.find('=')) + " = load ");
  if (load != std::string::npos) earlier_lines.insert(earlier_lines.find('\n', load), ", !nosanitize !{}");
}

}  // namespace

command checked_preprocessor_flags(const command& given) {
  for (const std::string& flag : given) {
    if (flag.starts_with("-fsanitize=") &&
        (flag.find("address") != std::string::npos || flag.find("thread") != std::string::npos)) {
      throw failure("--check cannot be combined with '" + flag + "'");
    }
  }
  return {"-DLOCKSTEP_CHECK", "-U_FORTIFY_SOURCE", "-O2"};
}

command checked_compiler_flags(const command& given, bool clang) {
  command flags{"-fsanitize=thread", "-fsanitize=alignment", "-fsanitize-recover=alignment", "-fno-lto",
                "-gno-split-dwarf"};
  const auto level =
      std::find_if(given.rbegin(), given.rend(), [](const std::string& flag) { return flag.starts_with("-g"); });
  if (level == given.rend() || *level == "-g0") flags.emplace_back("-g1");
  for (const char* const function : {"malloc", "calloc", "free", "memcpy", "memmove", "memset"}) {
    flags.push_back(std::string("-fno-builtin-") + function);
  }
  // Clang instruments what is left after all its optimisations, and has no options to keep them from moving accesses.
  if (clang) {
    return flags + command{"-O0",
                           "-fno-discard-value-names",
                           "-fdebug-default-version=4",
                           "-mllvm",
                           "-tsan-distinguish-volatile",
                           "-mllvm",
                           "-tsan-instrument-read-before-write"};
  }
  // Without the passes that would merge, move, invent or drop an access or a barrier, or hide a caller.
  for (const char* const pass :
       {"optimize-sibling-calls", "tree-tail-merge", "crossjumping", "tree-sink", "tree-pre", "tree-dse",
        "tree-loop-im", "code-hoisting", "hoist-adjacent-loads", "tree-cselim", "ipa-icf", "ipa-sra",
        "ipa-reference-addressable", "aggressive-loop-optimizations", "allocation-dce", "toplevel-reorder"}) {
    flags.push_back(std::string("-fno-") + pass);
  }
  return flags + command{"-O2", "--param=tsan-distinguish-volatile=1", "-Wno-tsan"};
}

std::string adapt_clang_module(std::string_view module) {
  std::string out;
  for (std::size_t start = 0, end = 0; (end = module.find('\n', start)) != std::string_view::npos; start = end + 1) {
    const std::string line(module.substr(start, end - start));
    if (line.starts_with("  call void @llvm.memcpy.")) out += alignment_checks(line);
    if (line.starts_with("  %bf.clear") && module.substr(end).starts_with("\n  %bf.set")) hide_load(line, out);
    out.append(line).append("\n");
  }
  return out + "declare " + alignment_check + ", i64)\n";
}

}  // namespace lockstep::cc
