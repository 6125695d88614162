#include "editor.hpp"

namespace lockstep::cc {

std::string editor::spelling(std::size_t index) const {
  std::string text(tokens_[index].text);
  const auto found = changes_.find(index);
  if (found == changes_.end()) return text;
  return found->second.before + found->second.instead.value_or(text) + found->second.after;
}

std::string editor::cut(token_range range) {
  std::string text;
  for (std::size_t i = range.first; i < range.end; ++i) {
    if (i > range.first && tokens_.offset(i - 1) + tokens_[i - 1].text.size() != tokens_.offset(i)) text += ' ';
    text += spelling(i);
    changes_.erase(i);
    erase(i);
  }
  return text;
}

void editor::insert_quietly_after(std::size_t index, const std::string& text) {
  const std::size_t end = tokens_.offset(index) + tokens_[index].text.size();
  const std::size_t column = end - (tokens_.text().rfind('\n', end - 1) + 1);
  insert_after(index, tokens_.line_marker(index, true) + text + tokens_.line_marker(index) + std::string(column, ' '));
}

std::string editor::result() const {
  const std::string_view text = tokens_.text();
  std::string out;
  std::size_t copied = 0;
  auto directive = directives_.begin();
  const auto copy_up_to = [&](std::size_t end) {
    for (; directive != directives_.end() && directive->first.data() < text.data() + end; ++directive) {
      const auto start = static_cast<std::size_t>(directive->first.data() - text.data());
      out += text.substr(copied, start - copied);
      out += directive->second;
      copied = start + directive->first.size();
    }
    out += text.substr(copied, end - copied);
  };
  for (const auto& entry : changes_) {
    const std::size_t index = entry.first;
    if (index >= tokens_.size()) break;
    copy_up_to(tokens_.offset(index));
    out += spelling(index);
    copied = tokens_.offset(index) + tokens_[index].text.size();
  }
  copy_up_to(text.size());
  return out;
}

}  // namespace lockstep::cc
