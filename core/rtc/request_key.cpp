// Finds the files that a source may include, without a compiler. It ignores conditions and comments, and follows every
// folder that has a name, so it finds too many rather than too few. A new file that hides another changes the key.
#include <set>

#include "request.hpp"

namespace lockstep::rtc::detail {
namespace {

class include_walk {
 public:
  include_walk(std::vector<fs::path> folders, strings& key) : folders_(std::move(folders)), key_(key) {}

  void scan(std::string_view text, const fs::path& beside) {
    constexpr std::string_view word = "include";
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
      std::string_view rest = text.substr(at + word.size());
      if (rest.starts_with("_next")) rest.remove_prefix(5);
      rest.remove_prefix(std::min(rest.find_first_not_of(" \t("), rest.size()));
      if (rest.starts_with('<') || rest.starts_with('"')) {
        visit(rest.substr(1, rest.find_first_of(rest[0] == '<' ? ">\n" : "\"\n", 1) - 1), beside);
        continue;
      }
      const std::string_view before = text.substr(0, text.substr(0, at).find_last_not_of(" \t") + 1);
      const bool asks = before.ends_with("__has_") && text.substr(at + word.size()).starts_with('(');
      if (before.ends_with('#') || asks) complete = false;
    }
  }

  bool complete = true;

 private:
  void visit(const fs::path& name, const fs::path& beside) {
    read(beside / name);
    for (const fs::path& folder : folders_) read(folder / name);
  }

  void read(const fs::path& path) {
    std::error_code missing;
    const fs::path real = fs::canonical(path, missing);
    if (missing) return;
    key_.push_back(path);
    if (!seen_.insert(real).second) return;
    const std::string text = contents_of(real).value_or("");
    key_.push_back(text);
    scan(text, path.parent_path());
  }

  std::vector<fs::path> folders_;
  strings& key_;
  std::set<fs::path> seen_;
};

}  // namespace

std::optional<strings> request::key(const std::vector<fs::path>& more_folders) const {
  std::vector<fs::path> folders = include_folders;
  folders.insert(folders.end(), more_folders.begin(), more_folders.end());
  strings all{text()};
  for (const strings& list : {source.kernels, library_macros, other_options, strings(folders.begin(), folders.end())}) {
    all = std::move(all) + strings{std::to_string(list.size())} + list;
  }
  all.push_back(std::to_string(source.headers.size()));
  for (const header& each : source.headers) all = std::move(all) + strings{each.name, each.text};

  folders.push_back(own_folder);
  include_walk walk(folders, all);
  walk.scan(text(), own_folder);
  for (const header& each : source.headers) walk.scan(each.text, own_folder);
  return walk.complete ? std::optional(all) : std::nullopt;
}

}  // namespace lockstep::rtc::detail
