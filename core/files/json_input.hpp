// Reads JSON that users wrote. Every refusal names the file, the key and the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <lockstep/runtime/error.hpp>

#include "files.hpp"

namespace lockstep::program {

inline constexpr std::size_t max_json_depth = 64;
inline constexpr std::size_t max_json_values = 1'250'000;
inline constexpr std::size_t max_json_keys = std::size_t{1} << 16;

struct json_limits {
  std::size_t bytes = max_file_bytes;
  std::size_t values = max_json_values;
  std::size_t keys = max_json_keys;
  bool inner_keys_repeat = true;  ///< Whether an object inside the outermost may have a key twice.
};

/// Text from a file, made short, and harmless to a terminal.
std::string excerpt(const std::string& text, std::size_t length = 40);

class json_document;

/// A value and the way to it. It refers to its parent, which must outlive it.
class json_value {
 public:
  [[nodiscard]] bool has(const char* key) const;
  [[nodiscard]] json_value member(const char* key) const&;
  [[nodiscard]] json_value member(const char* key) const&& = delete;
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_null() const;

  /// A whole number from 0 to `most`. `past_most` completes "N is ...".
  [[nodiscard]] std::uint64_t number(std::uint64_t most, const char* past_most) const;

  /// `read` of each item of a list.
  template <class Read>
  [[nodiscard]] auto list(Read read) const {
    const std::size_t count = size();
    std::vector<decltype(read(*this))> items;
    items.reserve(count);
    for (std::size_t index = 0; index < count; ++index) items.push_back(read(item(index)));
    return items;
  }

  [[noreturn]] void refuse(const std::string& cause) const;
  [[noreturn]] void refuse_as_not(const std::string& expected) const;

 private:
  friend class json_document;

  json_value(const json_document& document, const nlohmann::json& value, const json_value* parent, const char* key,
             std::size_t index)
      : document_(&document), value_(&value), parent_(parent), key_(key), index_(index) {}

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] json_value item(std::size_t index) const;
  [[nodiscard]] std::string path() const;

  const json_document* document_;
  const nlohmann::json* value_;
  const json_value* parent_;
  const char* key_;  ///< Null for an item of a list.
  std::size_t index_;
};

class json_document {
 public:
  /// `name` is the file's. Refusals, now and later, are thrown with `code`.
  json_document(std::string_view text, std::string name, errc code, json_limits limits = {});
  json_document(const json_document&) = delete;
  json_document& operator=(const json_document&) = delete;
  ~json_document();

  [[nodiscard]] json_value root() const;

 private:
  friend class json_value;

  [[noreturn]] void refuse(const std::string& path, const std::string& cause) const;

  std::string name_;
  errc code_;
  std::set<std::string> repeated_keys_;  ///< Of the outermost object.
  std::unique_ptr<nlohmann::json> root_;
};

}  // namespace lockstep::program
