// An entry is one file: the record's first string, the whole key, the other strings, the length of the first, and a
// checksum of all that. Its name is a hash of the key, so two keys that collide only displace each other.
#include "cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <chrono>

#include "record.hpp"

namespace lockstep::support {
namespace {

/// Of every file that the cache makes, and so of all that it may remove.
constexpr std::string_view entry_suffix = ".lockstep-kernel";
constexpr std::string_view unfinished_prefix = "unfinished-";

std::size_t checksum(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

std::size_t take_last_word(std::string_view& bytes) {
  const std::size_t word = word_at(bytes.substr(bytes.size() - sizeof word));
  bytes.remove_suffix(sizeof word);
  return word;
}

std::string entry_name(std::string_view packed_key) {
  return std::to_string(checksum(packed_key)).append(entry_suffix);
}

fs::path cache_folder() {
  fs::path named = environment_variable("LOCKSTEP_CACHE_DIR");
  const fs::path xdg = environment_variable("XDG_CACHE_HOME");
  const fs::path home = environment_variable("HOME");
  if (!named.empty()) return named;
  if (xdg.is_absolute()) return xdg / "lockstep";
  return home.empty() ? home : home / ".cache/lockstep";
}

std::uintmax_t cache_limit() {
  const std::string text = environment_variable("LOCKSTEP_CACHE_BYTES");
  std::uintmax_t bytes = std::uintmax_t{256} << 20;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), bytes);
  if (!text.empty() && (problem != std::errc() || end != text.data() + text.size())) {
    throw std::invalid_argument("LOCKSTEP_CACHE_BYTES is '" + text + "': expected a whole number");
  }
  return bytes;
}

void make_private_folders(const fs::path& folder) {
  fs::path reached;
  for (const fs::path& part : folder) mkdir((reached /= part).c_str(), S_IRWXU);
}

}  // namespace

disk_cache::disk_cache() : most_bytes_(cache_limit()) {
  if (most_bytes_ != 0) folder_ = cache_folder();
}

std::optional<strings> disk_cache::find(const strings& key) const { return find(key, open_entry(key)); }

descriptor disk_cache::open_entry(const strings& key) const {
  if (folder_.empty()) return descriptor(-1);
  return descriptor(open((folder_ / entry_name(packed(key))).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
}

std::optional<strings> disk_cache::find(const strings& key, const descriptor& entry) const {
  // The entry will run as this user's code, so nobody else may have had a way to write it.
  struct stat facts{};
  if (fstat(entry.number(), &facts) != 0 || facts.st_uid != geteuid() || (facts.st_mode & (S_IWGRP | S_IWOTH)) != 0 ||
      static_cast<std::uintmax_t>(facts.st_size) > most_bytes_) {
    return {};
  }
  const std::string bytes = entry.read_all().value_or("");
  if (bytes.size() < 2 * sizeof(std::size_t)) return {};
  std::string_view body = bytes;
  const std::size_t sum = take_last_word(body);
  if (checksum(body) != sum) return {};
  const std::size_t first_bytes = take_last_word(body);
  const std::vector<std::string_view> parts = unpacked(body.substr(std::min(first_bytes, body.size())));
  if (parts.empty() || parts.front() != packed(key)) return {};
  futimens(entry.number(), nullptr);
  return strings{bytes.substr(0, first_bytes)} + strings(parts.begin() + 1, parts.end());
}

void disk_cache::store(const strings& key, const strings& record) const {
  const std::string packed_key = packed(key);
  std::string bytes = record.front() + packed({packed_key}) + packed({record.begin() + 1, record.end()});
  append_word(bytes, record.front().size());
  append_word(bytes, checksum(bytes));
  if (folder_.empty() || bytes.size() > most_bytes_) return;

  make_private_folders(folder_);
  std::string unfinished = folder_ / std::string(unfinished_prefix).append("XXXXXX").append(entry_suffix);
  const descriptor file(mkostemps(unfinished.data(), entry_suffix.size(), O_CLOEXEC));
  if (file.number() < 0) return;
  // No fsync: what a power cut leaves half written fails its checksum.
  if (!file.write_all(bytes) || std::rename(unfinished.c_str(), (folder_ / entry_name(packed_key)).c_str()) != 0) {
    unlink(unfinished.c_str());
  }
  trim();
}

void disk_cache::trim() const {
  struct entry {
    fs::file_time_type used;
    std::uintmax_t bytes;
    fs::path path;
  };
  std::vector<entry> entries;
  std::error_code failure;
  const auto abandoned = fs::file_time_type::clock::now() - std::chrono::minutes(10);
  for (fs::directory_iterator file(folder_, failure); file != fs::directory_iterator(); file.increment(failure)) {
    const std::string name = file->path().filename();
    if (!name.ends_with(entry_suffix)) continue;
    const entry found{file->last_write_time(failure), file->file_size(failure), file->path()};
    if (failure) continue;  // Another process has removed it.
    if (name.starts_with(unfinished_prefix) && found.used < abandoned) {
      fs::remove(found.path, failure);
    } else {
      entries.push_back(found);
    }
  }
  std::ranges::sort(entries, std::greater(), &entry::used);
  std::uintmax_t total = 0;
  for (const entry& each : entries) {
    total += each.bytes;
    if (total > most_bytes_) fs::remove(each.path, failure);
  }
}

}  // namespace lockstep::support
