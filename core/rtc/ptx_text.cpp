#include "ptx_text.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include <lockstep/rtc/parameters.hpp>

namespace lockstep::rtc::detail {
namespace {

/// Words and single marks, without comments and strings. A dot starts a new word.
strings ptx_tokens(std::string_view text) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$' || c == '%'; };
  strings tokens;
  while (!text.empty()) {
    const auto skip_past = [&](std::string_view close, std::size_t from) {
      text.remove_prefix(std::min(text.size(), std::min(text.find(close, from), text.size()) + close.size()));
    };
    if (text.starts_with("//")) {
      skip_past("\n", 2);
    } else if (text.starts_with("/*")) {
      skip_past("*/", 2);
    } else if (text[0] == '"') {
      skip_past("\"", 1);
    } else {
      std::size_t length = 1;
      while ((text[0] == '.' || in_word(text[0])) && length < text.size() && in_word(text[length])) ++length;
      if (std::isspace(static_cast<unsigned char>(text[0])) == 0) tokens.emplace_back(text.substr(0, length));
      text.remove_prefix(length);
    }
  }
  return tokens;
}

/// Of a list such as `.param .u64 a, .param .align 8 .b8 b[16])`.
std::vector<unsigned> parameter_codes(strings::const_iterator token, strings::const_iterator end) {
  std::vector<unsigned> sizes;
  for (; token + 1 < end && *token != ")"; ++token) {
    if (*token == ".param") sizes.push_back(8);  // An opaque type, such as a texture's, has no width in its name.
    if (sizes.empty()) continue;
    const bool is_type = token->size() > 2 && token->front() == '.' && std::isdigit((*token)[2]) != 0;
    if (is_type) sizes.back() = static_cast<unsigned>(std::stoul(token->substr(2))) / (token->ends_with("x2") ? 4 : 8);
    if (*token == "[") sizes.back() *= static_cast<unsigned>(std::strtoul(token[1].c_str(), nullptr, 0));
  }
  for (unsigned& size : sizes) size = size * lockstep_parameters::lockstep_sorts + lockstep_parameters::lockstep_any;
  return sizes;
}

}  // namespace

std::vector<kernel_symbol> entries_of(std::string_view ptx) {
  const strings tokens = ptx_tokens(ptx);
  std::vector<kernel_symbol> entries;
  for (auto token = tokens.begin(); tokens.end() - token > 2; ++token) {
    if (*token != ".entry" || std::ranges::find(entries, token[1], &kernel_symbol::name) != entries.end()) continue;
    entries.push_back({token[1], token[1], {}});
    if (token[2] == "(") entries.back().parameters = parameter_codes(token + 3, tokens.end());
  }
  return entries;
}

std::string too_new_for_driver(std::string_view ptx, int driver_version) {
  const strings tokens = ptx_tokens(ptx);
  const auto version = std::ranges::find(tokens, ".version");
  std::string reason = "the code is PTX " + (tokens.end() - version > 2 ? version[1] + version[2] : "of no version");
  constexpr std::string_view marker = "release ";
  if (const std::size_t at = ptx.find(marker); at < ptx.find(".version")) {
    reason.append(", from CUDA ").append(ptx.substr(at + marker.size(), ptx.find(',', at) - at - marker.size()));
  }
  return reason + ", but the driver is for CUDA " + std::to_string(driver_version / 1000) + "." +
         std::to_string(driver_version % 1000 / 10) + ": update the driver, or compile for an sm_ architecture";
}

}  // namespace lockstep::rtc::detail
