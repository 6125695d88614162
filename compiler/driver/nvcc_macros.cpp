#include "nvcc_macros.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "tokens.hpp"

namespace lockstep::cc {
namespace {

/// As <lockstep/cpu/prelude.hpp> defines them.
constexpr std::array nvcc_macros{"__CUDACC__",
                                 "__NVCC__",
                                 "__CUDA_ARCH__",
                                 "__CUDA_ARCH_LIST__",
                                 "__CUDACC_VER_MAJOR__",
                                 "__CUDACC_VER_MINOR__",
                                 "__CUDACC_VER_BUILD__",
                                 "__CUDACC_RDC__",
                                 "__CUDACC_EXTENDED_LAMBDA__",
                                 "__CUDACC_RELAXED_CONSTEXPR__"};

/// These have a way of their own for a host compiler, wherever they are installed.
bool is_known_library(std::string_view header) {
  constexpr std::array folders{"lockstep/", "thrust/", "cub/",    "cuda/std/",          "nv/",
                               "boost/",    "Eigen/",  "eigen3/", "unsupported/Eigen/", "glm/",
                               "fmt/"};
  return std::any_of(folders.begin(), folders.end(), [&](const char* folder) { return header.starts_with(folder); });
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

class surveyor {
 public:
  explicit surveyor(const command& flags) {
    command forced;
    for (const std::string_view option : {"-iquote", "-I", "-isystem", "-idirafter", "-include"}) {
      for (std::size_t i = 0; i < flags.size(); ++i) {
        if (!flags[i].starts_with(option)) continue;
        const std::string value =
            flags[i] == option && i + 1 < flags.size() ? flags[++i] : flags[i].substr(option.size());
        (option == "-include" ? forced : directories_).push_back(value);
      }
    }
    for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
      const char* const value = std::getenv(variable);
      for (std::string_view rest = value != nullptr ? value : ""; !rest.empty();) {
        directories_.emplace_back(rest.substr(0, rest.find(':')));
        rest.remove_prefix(std::min(rest.size(), directories_.back().size() + 1));
      }
    }
    for (const std::string& header : forced) include(header, ".", true);
  }

  void read(const fs::path& file) {
    if (!is_file(file) || !seen_.insert(fs::canonical(file)).second) return;
    const std::string text = read_file(file);
    note_macros(text);
    const token_list tokens(text);
    for (const std::string_view directive : tokens.directives()) {
      const token_list words(directive.substr(1));
      if (!words[0].is_any({"include", "include_next"})) continue;
      const std::size_t open = directive.find_first_of("<\"");
      const std::size_t close = directive.find_first_of(">\"", open + 1);
      if (words[1].is_word()) {
        found.tests_compiler = found.tests_architecture = true;  // A macro names the file, which may test anything.
      } else if (close != std::string_view::npos) {
        include(std::string(directive.substr(open + 1, close - open - 1)), file.parent_path(), directive[open] == '"');
      }
    }
  }

  include_survey found;

 private:
  void note_macros(std::string_view text) {
    for (const char* part : {"__CUDACC", "__NVCC__", "__CUDA_ARCH"})
      found.tests_compiler |= text.find(part) != text.npos;
    found.tests_architecture |= text.find("__CUDA_ARCH__") != text.npos;
  }

  void include(const std::string& header, const fs::path& beside, bool quoted) {
    if (quoted && is_file(beside / header)) return read(beside / header);
    const bool can_wrap = fs::path(header).is_relative() && header.find("..") == std::string::npos;
    for (const fs::path directory : directories_) {
      if (!is_file(directory / header)) continue;
      // Lockstep's dialect and the toolkit's CCCL are told by a file that each has.
      const bool library =
          is_known_library(header) || is_file(directory / "cuda_runtime.h") || is_file(directory / "thrust/version.h");
      if (!library || !can_wrap) return read(directory / header);
      found.library_headers.insert(header);
      return;
    }
    // Only a header that exists may have a wrapper, or `__has_include` would change its answer.
    if (can_wrap && (is_file("/usr/include/" + header) || is_file("/usr/local/include/" + header))) {
      found.library_headers.insert(header);
    }
  }

  command directories_;
  std::set<fs::path> seen_;
};

}  // namespace

include_survey survey_includes(const fs::path& source, const command& flags) {
  surveyor walk(flags);
  walk.read(source);
  return walk.found;
}

void write_wrappers(const include_survey& survey, const fs::path& directory) {
  std::string hide = "#pragma GCC system_header\n";
  std::string show;
  for (const std::string macro : nvcc_macros) {
    hide.append("#pragma push_macro(\"").append(macro).append("\")\n#undef ").append(macro).append("\n");
    show.append("#pragma pop_macro(\"").append(macro).append("\")\n");
  }
  fs::create_directories(directory);
  for (const std::string& header : survey.library_headers) {
    fs::create_directories((directory / header).parent_path());
    write_file(directory / header,
               std::string(hide).append("#include_next <").append(header).append(">\n").append(show));
  }
}

}  // namespace lockstep::cc
