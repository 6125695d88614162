// Turns faults into reports: folds repeats, prints them, and makes the program fail.
#pragma once

#include <functional>

#include <lockstep/checker.hpp>

#include "threads.hpp"

namespace lockstep::detail::cpu::checked {

/// A report has its word, and none of the others.
enum class word {
  race,
  out_of_bounds,
  uninitialized,
  use_after_free,
  host_pointer,
  device_pointer,
  misaligned,
  barrier,
  mask,
  refused_launch,
  leak,
  // These are warnings, which do not fail a run.
  same_value,
  skipped_barrier,
  unchecked,
};

/// Who is at fault: a thread, a copy or a set, or without a launch, the host.
struct actor {
  static actor of(const thread& self) { return {self.block->work.get(), self.block->number, self.rank}; }
  static actor of(stamp access);

  [[nodiscard]] std::string text() const;

  const launch* work = nullptr;
  std::uint64_t block = 0;
  unsigned rank = 0;
};

struct fault_key {
  word kind;
  site place;
  site other_place = 0;
  site origin = 0;  ///< Of the two launches, for a fault between them.
  site other_origin = 0;

  auto operator<=>(const fault_key&) const = default;
};

struct account {
  actor who;
  std::string deed;        ///< Follows the actor's name.
  std::string other = {};  ///< Comes before the other place.
  const region* memory = nullptr;
  actor other_actor = {};
};

/// Calls `tell` unless the same fault has been found before.
/// If `suspect` is a site, the report waits for the launch's end, and `excuse` may drop it.
void find(fault_key key, const std::function<account()>& tell, site suspect = 0);

/// Faults of this kind with that suspect are none, or are reported as something else.
void excuse(word kind, site suspect);
bool is_excused(word kind, site suspect);

void report_suspects();

/// Such as "reads 4 bytes at offset 8 of a buffer of 16 bytes".
std::string access_text(use kind, address at, std::size_t bytes, const region* memory);
/// Such as "writes them".
std::string deed_of(const actor& who, use kind);
std::string bytes_text(std::size_t bytes);
std::string region_text(const region& memory);
std::string hex(std::uint64_t value);

/// Reads the file that LOCKSTEP_CHECK_SUPPRESSIONS names, and ends the program if that is bad.
void read_suppressions();

/// That the program has not taken.
bool has_reports();

std::vector<checker::report> take_reports();

/// Makes the program fail, if there are reports that it has not taken.
void fail_if_reported(int status);

}  // namespace lockstep::detail::cpu::checked
