// Artifacts as records of the cache.
#include "artifact.hpp"

#include <iterator>
#include <sstream>

#include <lockstep/version.hpp>

#include "cache.hpp"

namespace lockstep::rtc::detail {
namespace {

/// The log, the PTX, the image and the number of kernels; three for each kernel; then two for each file.
strings record_of(const artifact& made) {
  strings record{made.log, made.ptx, made.image, std::to_string(made.kernels.size())};
  for (const kernel_symbol& each : made.kernels) {
    std::string codes;
    for (const unsigned code : each.parameters) codes += std::to_string(code) + ' ';
    record.insert(record.end(), {each.name, each.lowered, codes});
  }
  for (const std::string& file : made.files_read) record.insert(record.end(), {file, stamp_of(file)});
  return record;
}

std::optional<artifact> fresh_artifact(const strings& record) {
  artifact found{record.at(0), record.at(1), record.at(2), {}, {}, true};
  std::size_t next = 4;
  for (std::size_t left = std::stoul(record.at(3)); left != 0; --left, next += 3) {
    std::istringstream codes(record.at(next + 2));
    found.kernels.push_back({record[next], record[next + 1], {std::istream_iterator<unsigned>(codes), {}}});
  }
  for (; next < record.size(); next += 2) {
    if (stamp_of(record[next]) != record.at(next + 1)) return {};
  }
  return found;
}

}  // namespace

artifact cached(const std::function<std::optional<strings>()>& key, const std::function<artifact()>& build) {
  const disk_cache cache = with_own_errors([] { return disk_cache(); });
  const std::optional<strings> before = key();
  if (!before) return build();
  const strings versioned = strings{std::string(version)} + *before;
  if (const std::optional<strings> record = cache.find(versioned)) {
    if (std::optional<artifact> found = fresh_artifact(*record)) return std::move(*found);
  }
  artifact made = build();
  if (key() == before) cache.store(versioned, record_of(made));  // A header may have been edited meanwhile.
  return made;
}

}  // namespace lockstep::rtc::detail
