// A CUDA C++ source, checked and with its options sorted, as both of its compilers take it.
#pragma once

#include <lockstep/rtc/source.hpp>
#include <lockstep/rtc/status.hpp>

#include "plumbing.hpp"

namespace lockstep::rtc::detail {

/// An option's name without its dashes and its value.
std::string_view option_name(std::string_view option);

/// Whether it is relative, and stays inside the folder that it starts from.
bool is_inner_path(const fs::path& path);

/// With a backslash before each of `special`.
std::string escaped(std::string_view text, std::string_view special);

/// Makes the next line the first of a file with that name.
std::string line_directive(std::string_view name);

struct request {
  /// Throws `compile_error` for what no compiler could take.
  request(const cuda_source& given, backend for_backend);

  [[noreturn]] void refuse(cuda_cpp_status status, const std::string& log) const {
    throw compile_error(status, source.name, log, to);
  }

  [[nodiscard]] bool has_option(std::string_view short_name, std::string_view long_name) const;

  /// The source between its `directives` and parameters.hpp.
  [[nodiscard]] std::string text() const;

  /// All that the user gave, with every file that it may include from its own folders or from `more_folders`.
  /// Nothing if a macro names a file to include, which only a compiler could follow.
  [[nodiscard]] std::optional<strings> key(const std::vector<fs::path>& more_folders = {}) const;

  cuda_source source;  ///< Without byte-order marks.
  backend to;
  fs::path own_folder;                    ///< That of its name, which `#include "..."` searches.
  std::vector<fs::path> include_folders;  ///< Absolute, in the order given.
  /// As `-D` and `-U` options, those that set up the compiler's own headers. One such as T would break them.
  strings library_macros;
  std::string directives;  ///< For the other macros, and then for the files to include first.
  strings other_options;   ///< With the dialect among them.
};

}  // namespace lockstep::rtc::detail
