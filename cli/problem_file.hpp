// A problem from a file, behind an interface that is the same for both fields and all kinds.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>

#include <lockstep/jagged/sumcheck.hpp>
#include <lockstep/machine/table_machine.hpp>

#include "proof_file.hpp"

namespace lockstep::program {

/// Work that `bench` times. The first call may do more.
struct timed_step {
  const char* name;
  std::function<void()> run;
};

class problem {
 public:
  virtual ~problem() = default;

  [[nodiscard]] virtual proof_kind kind() const = 0;
  [[nodiscard]] virtual std::size_t columns() const = 0;
  [[nodiscard]] virtual std::optional<std::filesystem::path> data_file() const { return {}; }

  /// Proves on the current backend, and keeps the proof in place of any earlier one.
  virtual void prove(jagged::workspace& memory) = 0;
  [[nodiscard]] virtual stored_proof last_proof() const = 0;

  /// The prover, and then anything to report beside it. Running them in order leaves a `last_proof`.
  virtual std::vector<timed_step> steps(jagged::workspace& memory) = 0;

  /// Throws `errc::rejected` if a sumcheck fails. That shows nothing by itself: the transcript does not hold the
  /// problem, so whoever writes the file can fit it to the challenges.
  virtual void check_sumchecks(const stored_proof& proof) = 0;

  /// Also holds all that the problem and the proof claim to its definition. Returns what there is to add to "accepted".
  virtual std::string verify(const stored_proof& proof) = 0;
};

/// `name` is the file's path. Throws `errc::bad_input` if the problem is broken. Starts no backend.
std::unique_ptr<problem> parse_problem(std::string_view text, const std::string& name);

std::unique_ptr<problem> load_problem(const std::filesystem::path& path);

/// As `parse_problem`, for a sum of that machine.
std::unique_ptr<problem> parse_machine_sum(const machine::table_machine& table, std::string_view text,
                                           const std::string& name);

}  // namespace lockstep::program
