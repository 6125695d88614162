// A list of strings as one: each with its length before it. Only a program of the same release reads one.
#pragma once

#include <cstring>

#include "system.hpp"

namespace lockstep::support {

inline void append_word(std::string& bytes, std::size_t word) {
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

inline std::size_t word_at(std::string_view bytes) {
  std::size_t word = 0;
  std::memcpy(&word, bytes.data(), sizeof word);
  return word;
}

inline std::string packed(const strings& parts) {
  std::string bytes;
  for (const std::string& part : parts) {
    append_word(bytes, part.size());
    bytes += part;
  }
  return bytes;
}

/// Empty if the bytes are no such list.
inline std::vector<std::string_view> unpacked(std::string_view bytes) {
  std::vector<std::string_view> parts;
  while (!bytes.empty()) {
    if (bytes.size() < sizeof(std::size_t) || word_at(bytes) > bytes.size() - sizeof(std::size_t)) return {};
    parts.push_back(bytes.substr(sizeof(std::size_t), word_at(bytes)));
    bytes.remove_prefix(sizeof(std::size_t) + parts.back().size());
  }
  return parts;
}

}  // namespace lockstep::support
