#include "request.hpp"

#include <algorithm>
#include <set>

namespace lockstep::rtc::detail {
namespace {

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return c >= 0 && c < ' ' && c != '\t'; });
}

void check_text(const request& job, const std::string& name, std::string& text) {
  if (name.empty() || has_control_character(name)) {
    job.refuse(cuda_cpp_status::invalid_input, "the name of a source or header is empty, or has a control character");
  }
  if (text.find('\0') != std::string::npos) job.refuse(cuda_cpp_status::invalid_input, name + " holds a zero byte");
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
}

void check_headers(request& job) {
  std::set<fs::path> names;
  for (header& each : job.source.headers) {
    check_text(job, each.name, each.text);
    if (!is_inner_path(each.name)) {
      job.refuse(cuda_cpp_status::invalid_input, "the header '" + each.name + "' needs a relative name without '..'");
    }
    if (!names.insert(fs::path(each.name).lexically_normal()).second) {
      job.refuse(cuda_cpp_status::invalid_input, "two headers are called '" + each.name + "'");
    }
  }
}

void add_macro(request& job, const std::string& flag, std::string macro) {
  if (macro.starts_with('_') || macro.starts_with("NDEBUG")) return job.library_macros.push_back(flag + macro);
  if (flag == "-D") {
    if (macro.find('=') == std::string::npos) macro += "=1";
    macro[macro.find('=')] = ' ';
  }
  // The empty line is for a value that ends with a backslash.
  job.directives.append(flag == "-D" ? "#define " : "#undef ").append(macro).append("\n\n");
}

/// Takes `-Sx`, `-S x` and `--long=x`, and either name with its value as the next option.
void sort_options(request& job) {
  const strings& options = job.source.options;
  std::string includes;
  for (auto option = options.begin(); option != options.end(); ++option) {
    const auto value_of = [&](std::string_view short_name, std::string_view long_name) -> std::optional<std::string> {
      for (const std::string_view name : {long_name, short_name}) {
        if (!option->starts_with(name)) continue;
        if (const std::size_t start = option->find_first_not_of("= ", name.size()); start != std::string::npos) {
          return option->substr(start);
        }
        if (option + 1 == options.end()) job.refuse(cuda_cpp_status::invalid_option, "'" + *option + "' needs a value");
        return *++option;
      }
      return {};
    };
    if (const auto folder = value_of("-I", "--include-path")) {
      job.include_folders.push_back(fs::absolute(fs::path(".") / *folder).lexically_normal());
    } else if (const auto defined = value_of("-D", "--define-macro")) {
      add_macro(job, "-D", *defined);
    } else if (const auto undefined = value_of("-U", "--undefine-macro")) {
      add_macro(job, "-U", *undefined);
    } else if (const auto file = value_of("-include", "--pre-include")) {
      includes.append("#include \"").append(*file).append("\"\n");
    } else {
      job.other_options.push_back(*option);
    }
  }
  job.directives += includes;
}

}  // namespace

std::string_view option_name(std::string_view option) {
  const std::size_t start = std::min(option.find_first_not_of('-'), option.size());
  return start == 0 ? "" : option.substr(start, option.find_first_of("= ") - start);
}

bool is_inner_path(const fs::path& path) {
  return path.is_relative() && path.lexically_normal().has_filename() && path != "." &&
         std::find(path.begin(), path.end(), "..") == path.end();
}

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) result.append(special.find(c) != std::string_view::npos ? 1 : 0, '\\').push_back(c);
  return result;
}

std::string line_directive(std::string_view name) { return "#line 1 \"" + escaped(name, "\\\"") + "\"\n"; }

request::request(const cuda_source& given, backend for_backend) : source(given), to(for_backend) {
  check_text(*this, source.name, source.text);
  check_headers(*this);
  for (const std::string& name : source.kernels) {
    if (name.empty() || has_control_character(name)) {
      refuse(cuda_cpp_status::name_expression_not_valid, "a kernel's name is empty, or has a control character");
    }
  }
  if (std::ranges::any_of(source.options + source.host_options, has_control_character)) {
    refuse(cuda_cpp_status::invalid_option, "an option has a control character");
  }
  sort_options(*this);
  if (!has_option("std", "std")) other_options.emplace_back("--std=c++20");
  own_folder = fs::absolute(source.name).parent_path();
}

std::string request::text() const {
  return line_directive("<options>") + directives + line_directive(source.name) + source.text +
         "\n\n#include <lockstep/rtc/parameters.hpp>\n";
}

bool request::has_option(std::string_view short_name, std::string_view long_name) const {
  return std::ranges::any_of(other_options, [&](const std::string& option) {
    return option_name(option) == short_name || option_name(option) == long_name;
  });
}

}  // namespace lockstep::rtc::detail
