// The disk cache. It maps a key to a record, each a list of strings, and none of its failures is an error.
#pragma once

#include <optional>

#include "system.hpp"

namespace lockstep::support {

class disk_cache {
 public:
  /// Reads the environment. Throws `std::invalid_argument` if its limit is no number.
  disk_cache();

  /// Nothing unless this user stored a record under exactly this key, and it is whole.
  [[nodiscard]] std::optional<strings> find(const strings& key) const;

  /// The same in two steps. The file of an entry that is found starts with the record's first string.
  [[nodiscard]] descriptor open_entry(const strings& key) const;
  [[nodiscard]] std::optional<strings> find(const strings& key, const descriptor& entry) const;

  /// The record must not be empty. Readers see the old entry or the new one. The entries that were used longest ago
  /// make room.
  void store(const strings& key, const strings& record) const;

 private:
  void trim() const;

  fs::path folder_;  ///< Empty if there is no cache.
  std::uintmax_t most_bytes_;
};

}  // namespace lockstep::support
