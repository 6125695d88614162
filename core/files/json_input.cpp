#include "json_input.hpp"

#include <utility>

#include <nlohmann/json.hpp>

namespace lockstep::program {
namespace {

using nlohmann::json;

/// Reads a text once without keeping it, so that one past the limits is refused before it takes any memory.
class limits_check final : public nlohmann::json_sax<json> {
 public:
  explicit limits_check(json_limits limits) : limits_(limits) {}

  std::string place;  ///< Of a refusal.
  std::string cause;
  std::set<std::string> repeated_keys;

  bool null() override { return count_value(); }
  bool boolean(bool /*value*/) override { return count_value(); }
  bool number_integer(number_integer_t /*value*/) override { return count_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count_value(); }
  bool string(string_t& /*value*/) override { return count_value(); }
  bool binary(binary_t& /*value*/) override { return count_value(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    level& own = levels_.back();
    own.key = excerpt(name);
    const bool repeated = !own.keys.insert(name).second;
    if (levels_.size() == 1) {
      place = own.key;
      if (repeated) repeated_keys.insert(name);
    } else if (repeated && !limits_.inner_keys_repeat) {
      for (auto inner = levels_.begin() + 1; inner != levels_.end(); ++inner) {
        place += inner->keys.empty() ? '[' + std::to_string(inner->values - 1) + ']' : '.' + inner->key;
      }
      cause = "the key appears more than once";
      return false;
    }
    return within(++keys_, limits_.keys, "keys");
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const json::exception& failure) override {
    const std::string message = failure.what();
    cause = "not valid JSON: " + excerpt(message.substr(message.find("] ") + 2), 200);
    return false;
  }

 private:
  /// A list or an object that has not ended.
  struct level {
    std::size_t values = 0;
    std::string key;
    std::set<std::string> keys;
  };

  bool within(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit) cause = "more than the limit of " + std::to_string(limit) + " " + what;
    return count <= limit;
  }

  bool count_value() {
    if (!levels_.empty()) ++levels_.back().values;
    return within(++values_, limits_.values, "values");
  }

  /// A list or object counts as eight values: it takes about that much more time and memory.
  bool enter() {
    values_ += 7;
    if (!count_value()) return false;
    levels_.emplace_back();
    return within(levels_.size(), max_json_depth, "levels of nesting");
  }

  bool leave() {
    levels_.pop_back();
    if (levels_.size() <= 1) place.clear();
    return true;
  }

  json_limits limits_;
  std::vector<level> levels_;
  std::size_t values_ = 0;
  std::size_t keys_ = 0;
};

}  // namespace

std::string excerpt(const std::string& text, std::size_t length) {
  const std::string quoted = json(text.substr(0, length)).dump(-1, ' ', true, json::error_handler_t::replace);
  return quoted.substr(1, quoted.size() - 2) + (text.size() > length ? "..." : "");
}

json_document::json_document(std::string_view text, std::string name, errc code, json_limits limits)
    : name_(std::move(name)), code_(code) {
  if (text.size() > limits.bytes) refuse("", "larger than the limit of " + std::to_string(limits.bytes >> 20) + " MiB");
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) refuse("", "the file is empty");
  // The parser would take it for the end of the text.
  if (text.find('\0') != std::string_view::npos) refuse("", "not JSON in UTF-8: it holds a zero byte");
  limits_check check(limits);
  if (!json::sax_parse(text, &check)) refuse(check.place, check.cause);
  repeated_keys_ = std::move(check.repeated_keys);
  root_ = std::make_unique<json>(json::parse(text));
}

json_document::~json_document() = default;

json_value json_document::root() const { return {*this, *root_, nullptr, nullptr, 0}; }

void json_document::refuse(const std::string& path, const std::string& cause) const {
  throw error(code_, name_ + ": " + (path.empty() ? "" : path + ": ") + cause);
}

bool json_value::has(const char* key) const {
  if (!value_->is_object()) refuse_as_not("an object");
  return value_->contains(key);
}

json_value json_value::member(const char* key) const& {
  const bool present = has(key);
  const json_value found(*document_, present ? value_->at(key) : *value_, this, key, 0);
  if (!present) found.refuse("the key is missing");
  if (parent_ == nullptr && document_->repeated_keys_.contains(key)) found.refuse("the key appears more than once");
  return found;
}

std::vector<std::string> json_value::keys() const {
  if (!value_->is_object()) refuse_as_not("an object");
  std::vector<std::string> all;
  for (const auto& member : value_->items()) all.push_back(member.key());
  return all;
}

bool json_value::is_null() const { return value_->is_null(); }

std::string json_value::text() const {
  if (!value_->is_string()) refuse_as_not("a string");
  return value_->get<std::string>();
}

std::uint64_t json_value::number(std::uint64_t most, const char* past_most) const {
  if (!value_->is_number()) refuse_as_not("a whole number");
  const auto approximate = value_->get<double>();
  if (approximate < 0) refuse(value_->dump() + " is negative");
  if (value_->is_number_float() && approximate <= static_cast<double>(most)) {
    refuse(value_->dump() + " is fractional or has a point or an exponent: write a whole number");
  }
  if (value_->is_number_float() || value_->get<std::uint64_t>() > most) refuse(value_->dump() + " is " + past_most);
  return value_->get<std::uint64_t>();
}

std::size_t json_value::size() const {
  if (!value_->is_array()) refuse_as_not("a list");
  return value_->size();
}

json_value json_value::item(std::size_t index) const { return {*document_, (*value_)[index], this, nullptr, index}; }

std::string json_value::path() const {
  if (parent_ == nullptr) return "";
  const std::string outer = parent_->path();
  if (key_ == nullptr) return outer + "[" + std::to_string(index_) + "]";
  return (outer.empty() ? "" : outer + ".") + excerpt(key_);
}

void json_value::refuse(const std::string& cause) const { document_->refuse(path(), cause); }

void json_value::refuse_as_not(const std::string& expected) const {
  std::string found = value_->is_object() ? "an object" : "a list";
  if (value_->is_primitive()) found = value_->is_string() ? '"' + excerpt(text()) + '"' : value_->dump();
  refuse("expected " + expected + ", found " + found);
}

}  // namespace lockstep::program
