// Which code runs: a backend, and on the CPU an instruction set.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace lockstep {

enum class backend { cuda, cpu };

/// One compilation of a kernel source. Listed from the most preferred to the least.
enum class variant { cuda, avx512, avx2, baseline };

inline constexpr std::array all_variants{variant::cuda, variant::avx512, variant::avx2, variant::baseline};

constexpr backend backend_of(variant v) { return v == variant::cuda ? backend::cuda : backend::cpu; }

std::string_view name(backend b);
std::string_view name(variant v);

struct availability {
  std::error_code problem;  ///< Empty if the variant can run here.
  std::string description;  ///< The device, or why the variant cannot run.

  explicit operator bool() const { return !problem; }
};

/// Whether `v` can run on this machine. Asking about `cuda` starts the GPU's driver, once.
const availability& probe(variant v);

/// Reads "cuda" or "cpu"; "auto" gives nothing. Throws `errc::bad_input` for any other text.
std::optional<backend> parse_backend(std::string_view text);

/// What LOCKSTEP_BACKEND asks for; nothing if it is unset, empty or "auto".
std::optional<backend> backend_from_environment();

/// The best variant of `wanted`, or of any backend if none is named. LOCKSTEP_CPU_ISA names the CPU's variant.
/// What was asked for by name is never replaced: if it is missing, this throws `errc::unavailable`.
variant choose_variant(std::optional<backend> wanted);

/// The variant that this host thread uses: that of its innermost `use_variant`, else the environment's choice.
variant current_variant();

inline backend current_backend() { return backend_of(current_variant()); }

/// Makes this host thread use a variant until the end of the scope. Throws `errc::unavailable` if it is missing.
class use_variant {
 public:
  explicit use_variant(variant v);
  use_variant(const use_variant&) = delete;
  use_variant& operator=(const use_variant&) = delete;
  ~use_variant();

 private:
  std::optional<variant> outer_;
};

}  // namespace lockstep
