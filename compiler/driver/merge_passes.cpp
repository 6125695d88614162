// nvcc preprocesses a file twice, with `__CUDA_ARCH__` and without, and compiles each result for one side. Here one
// compiler serves both sides, so the two results are joined. Where they differ, it takes:
//
//   in a host function                 the host's text
//   in a kernel or device function     the device's
//   in a function for both             both bodies, and a test at run time
//   outside functions                  what either side declares, and the device's where both declare one name
#include <map>
#include <set>

#include "rewrite.hpp"

namespace lockstep::cc {
namespace {

using std::size_t;

/// One preprocessing, and for each of its tokens the same token in the other, or `no_token`.
struct pass {
  explicit pass(std::string_view text) : tokens(text, true), twin(tokens.size(), no_token), written(tokens.size()) {
    mark_spaces(tokens);
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].file.data() != tokens[i - 1].file.data()) files.insert(tokens[i].file);
    }
  }

  token_list tokens;
  std::vector<size_t> twin;
  std::vector<bool> written;
  std::set<std::string_view> files;
  std::set<size_t> superseded;  ///< Inclusions of headers that the other side reached first.
};

/// Each line's tokens. A file that is read several times has several ranges for a line.
using line_map = std::map<std::pair<std::string_view, unsigned>, std::vector<token_range>>;

line_map lines_of(const token_list& tokens) {
  line_map lines;
  for (size_t first = 0, end = 0; first < tokens.size(); first = end) {
    while (end < tokens.size() && tokens[end].line == tokens[first].line && tokens[end].file == tokens[first].file)
      ++end;
    lines[{tokens[first].file, tokens[first].line}].push_back({first, end});
  }
  return lines;
}

/// The name that a declaration brings in.
std::string_view declared_name(const token_list& tokens, token_range declaration) {
  std::string_view name;
  for (size_t i = declaration.first; i < declaration.end;) {
    if (tokens[i] == "operator") return tokens[i + 1].text;
    if (const size_t after = skip_attribute(tokens, i); after != i) {
      i = after;
      continue;
    }
    if (tokens[i].is_any({"(", "[", "{", "=", ":", ";"}) && !is_specifier_with_operand(tokens[i - 1])) break;
    if (tokens[i].is_word() && tokens[i] != "final") name = tokens[i].text;
    i = tokens[i] == "<" ? skip_angles(tokens, i) : tokens.skip(i);
  }
  return name;
}

/// The declarations in `range` that only this side has, leaving aside the libraries that only it includes. False if
/// the sides differ in part of a declaration.
bool own_declarations(const pass& side, const pass& other, token_range range, std::vector<token_range>& found) {
  const token_list& tokens = side.tokens;
  for (size_t i = range.first; i < range.end;) {
    if (side.twin[i] != no_token || tokens[i].kind == token_kind::directive ||
        (tokens[i].in_system_header && !other.files.contains(tokens[i].file))) {
      i = std::min(range.end, tokens.skip(i));
      continue;
    }
    const size_t first = i;
    while (i < range.end && tokens[i] != ";" && (tokens[i] != "{" || tokens[tokens.skip(i)].is_any({";", ",", "{"}))) {
      i = tokens.skip(i);
    }
    i = tokens.skip(i);
    const token& before = tokens[first - 1];
    const bool starts_well = first == 0 || before.kind == token_kind::directive || before.is_any({";", "{", "}", ":"});
    if (i > range.end || !starts_well) return false;
    found.push_back({first, i});
  }
  return true;
}

class merger {
 public:
  merger(std::string_view host, std::string_view device) : host_(host), device_(device) {
    const line_map host_lines = lines_of(host_.tokens);
    for (const auto& [place, ranges] : lines_of(device_.tokens)) {
      const auto found = host_lines.find(place);
      for (size_t n = 0; found != host_lines.end() && n < std::min(ranges.size(), found->second.size()); ++n) {
        pair_line(found->second[n], ranges[n]);
      }
    }
    // A macro's expansion may end in a bracket that looks like the one of the code around it.
    for (size_t d = 0; d < device_.tokens.size(); ++d) {
      if (!device_.tokens.opens(d)) continue;
      const size_t h = device_.twin[d];
      if (h != no_token && host_.tokens.opens(h)) pair(host_.tokens[h].partner, device_.tokens[d].partner);
    }
  }

  std::string result() {
    out_ = device_.tokens.text().substr(0, device_.tokens.text().find('\n') + 1);  // It names the main file.
    merge({0, host_.tokens.size()}, {0, device_.tokens.size()}, space::declarations);
    return out_ + '\n';
  }

 private:
  void pair(size_t h, size_t d) {
    if (host_.twin[h] != no_token) device_.twin[host_.twin[h]] = no_token;
    if (device_.twin[d] != no_token) host_.twin[device_.twin[d]] = no_token;
    host_.twin[h] = d;
    device_.twin[d] = h;
  }

  /// Pairs what the two versions of a line start with and end with.
  void pair_line(token_range h, token_range d) {
    const auto same = [&](size_t in_host, size_t in_device) {
      return h.first < h.end && d.first < d.end && host_.tokens[in_host].text == device_.tokens[in_device].text;
    };
    while (same(h.first, d.first)) pair(h.first++, d.first++);
    while (same(h.end - 1, d.end - 1)) pair(--h.end, --d.end);
  }

  /// Line markers are written anew, without their nesting.
  void write(pass& from, size_t index) {
    const token_list& tokens = from.tokens;
    const size_t gap_start = index == 0 ? 0 : tokens.offset(index - 1) + tokens[index - 1].text.size();
    const std::string_view gap = tokens.text().substr(gap_start, tokens.offset(index) - gap_start);
    const token& here = tokens[index];
    if (last_ == &tokens[index - 1] && gap.find('#') == std::string_view::npos) {
      out_ += gap;
    } else if (!gap.empty() || last_ == nullptr || last_->line != here.line || last_->kind == token_kind::directive) {
      out_ += tokens.line_marker(index);
      out_ += gap.substr(gap.rfind('\n') + 1);
    } else if (last_->kind != token_kind::punctuation) {  // The halves of an operator, such as `+=`, stay together.
      out_ += ' ';
    }
    out_ += here.text;
    last_ = &here;
    from.written[index] = true;
    const size_t twin = from.twin[index];
    if (twin == no_token) return;
    pass& other = &from == &host_ ? device_ : host_;
    other.written[twin] = true;
    if (!tokens[index].in_system_header && other.tokens[twin].inclusion != tokens[index].inclusion) {
      other.superseded.insert(other.tokens[twin].inclusion);
    }
  }

  void write(pass& from, token_range range) {
    for (size_t i = range.first; i < range.end; ++i) write(from, i);
  }

  void write_text(const std::string& text) {
    if (last_ != nullptr && last_->kind == token_kind::directive) out_ += '\n';
    out_ += text;
    last_ = nullptr;
  }

  /// Writes what lies between two tokens that both sides have, outside functions. The sides may reach a header at
  /// different points, and it belongs at the first.
  void write_declarations(token_range h, token_range d) {
    if (h.first == h.end && d.first == d.end) return;
    std::vector<token_range> of_host;
    std::vector<token_range> of_device;
    const bool device_is_whole = own_declarations(device_, host_, d, of_device);
    const bool host_is_whole = own_declarations(host_, device_, h, of_host);
    std::set<std::string_view> taken;
    for (const token_range one : of_device) taken.insert(declared_name(device_.tokens, one));
    if (!device_is_whole || (!host_is_whole && d.first != d.end)) h = {};
    for (const token_range one : of_host) {
      if (!taken.contains(declared_name(host_.tokens, one))) continue;
      for (size_t i = one.first; i < one.end; ++i) host_.written[i] = true;
    }
    write_new(device_, d);
    write_new(host_, h);
  }

  void write_new(pass& from, token_range range) {
    for (size_t i = range.first; i < range.end; ++i) {
      if (!from.written[i] && !from.superseded.contains(from.tokens[i].inclusion)) write(from, i);
    }
  }

  [[nodiscard]] bool same_text(token_range h, token_range d) const {
    for (; h.first < h.end && d.first < d.end; ++h.first, ++d.first) {
      if (host_.tokens[h.first].text != device_.tokens[d.first].text) return false;
    }
    return h.first == h.end && d.first == d.end;
  }

  /// Takes the insides of a body. A constant expression cannot ask where it runs, and gets the device's.
  void merge_body(token_range h, token_range d) {
    const space side = device_.tokens[d.first - 1].runs_in;
    if (side == space::host) return merge(h, d, side);
    const token_range head = declaration_around(device_.tokens, d.first - 1);
    if (side == space::device || same_text(h, d) ||
        find_outside_brackets(device_.tokens, head, "constexpr") != no_token) {
      return write(device_, d);
    }
    write_text(" if (" + support + "on_device()) __device__ {");
    write(device_, d);
    write_text("} else {");
    write(host_, h);
    write_text("}");
  }

  void merge(token_range h, token_range d, space around) {
    while (h.first < h.end || d.first < d.end) {
      // Finds the next token that both have, in a header that both have reached the same way.
      const auto is_common = [&](size_t i) {
        const size_t twin = device_.twin[i];
        return twin >= h.first && twin < h.end && host_.tokens[twin].inclusion == device_.tokens[i].inclusion;
      };
      size_t next = d.first;
      while (next < d.end && !is_common(next)) ++next;
      const size_t twin = next < d.end ? device_.twin[next] : h.end;
      if (around == space::host) {
        write(host_, {h.first, twin});
      } else {
        write_declarations({h.first, twin}, {d.first, next});
      }
      if (next == d.end) return;

      write(device_, next);
      h.first = twin + 1;
      d.first = next + 1;
      if (device_.tokens[next].opens_body && host_.tokens.opens(twin)) {
        merge_body({h.first, host_.tokens[twin].partner}, {d.first, device_.tokens[next].partner});
        h.first = host_.tokens[twin].partner;
        d.first = device_.tokens[next].partner;
      }
    }
  }

  pass host_;
  pass device_;
  std::string out_;
  const token* last_ = nullptr;  ///< What `out_` ends with, if that is a token.
};

}  // namespace

std::string merge_passes(std::string_view host, std::string_view device) {
  return host == device ? std::string(device) : merger(host, device).result();
}

}  // namespace lockstep::cc
