// Turns faults into reports: folds repeats, prints them, and makes the program fail.
#pragma once

#include <functional>

#include <lockstep/checker.hpp>

#include "threads.hpp"

namespace lockstep::detail::cpu::checked {

/// A report has its word, and none of the others.
enum class word { race, out_of_bounds, uninitialized, use_after_free, host_pointer, misaligned, barrier, mask };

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

  auto operator<=>(const fault_key&) const = default;
};

struct account {
  actor who;
  std::string deed;        ///< Follows the actor's name.
  std::string other = {};  ///< Comes before the other place.
  const region* memory = nullptr;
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
std::string region_text(const region& memory);
std::string hex(std::uint64_t value);

std::vector<checker::report> take_reports();

/// Makes the program fail at its end, if there are reports that it has not taken.
void fail_at_exit();

}  // namespace lockstep::detail::cpu::checked
