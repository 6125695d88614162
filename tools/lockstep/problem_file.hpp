// A problem from a file, behind an interface that is the same for both fields.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include <lockstep/jagged/workspace.hpp>

#include "proof_file.hpp"

namespace lockstep::program {

class problem {
 public:
  virtual ~problem() = default;

  [[nodiscard]] virtual std::uint32_t modulus() const = 0;
  [[nodiscard]] virtual std::size_t columns() const = 0;

  /// Proves on the current backend, and keeps the proof in place of any earlier one. This is what `bench` times.
  virtual void prove(jagged::workspace& memory) = 0;
  [[nodiscard]] virtual stored_proof last_proof() const = 0;

  /// Throws `errc::rejected` if the proof is wrong.
  virtual void verify(const stored_proof& proof) const = 0;
};

/// Throws `errc::bad_input` if the problem is broken. Starts no backend.
std::unique_ptr<problem> parse_problem(std::string_view text, const std::string& name);

std::unique_ptr<problem> load_problem(const std::filesystem::path& path);

}  // namespace lockstep::program
