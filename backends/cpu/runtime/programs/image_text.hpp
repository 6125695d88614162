// A unit's image as text, for programs that take it for PTX: they keep it in a string, and pass no length.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace lockstep::detail::cpu {

inline constexpr std::string_view image_heading = "// Device code for Lockstep's driver. This is not PTX.\n";
inline constexpr std::string_view image_ending = "// End\n";

inline std::string image_as_text(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  constexpr std::size_t line_bytes = 64;
  std::string text(image_heading);
  for (std::size_t start = 0; start < bytes.size(); start += line_bytes) {
    for (const unsigned char byte : bytes.substr(start, line_bytes)) text += {digits[byte / 16], digits[byte % 16]};
    text += '\n';
  }
  return text.append(image_ending);
}

/// Reads what follows the heading, and no further than the ending. Nothing if it is cut short or damaged.
inline std::optional<std::string> image_in_text(const char* text) {
  std::string bytes;
  for (text += image_heading.size(); *text != '/'; text += *text == '\n' ? 1 : 2) {
    if (*text == '\n') continue;
    unsigned char byte = 0;
    if (*text == '\0' || std::from_chars(text, text + 2, byte, 16).ptr != text + 2) return {};
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace lockstep::detail::cpu
