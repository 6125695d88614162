#include <cstdlib>
#include <string>
#include <utility>

#include <lockstep/runtime/backend.hpp>
#include <lockstep/runtime/error.hpp>

#include "backends.hpp"

namespace lockstep {
namespace {

thread_local std::optional<variant> thread_variant;

std::string_view setting(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr || *value == '\0' ? "auto" : value;
}

std::optional<variant> isa_from_environment() {
  const std::string_view text = setting("LOCKSTEP_CPU_ISA");
  if (text == "auto") return {};
  for (const variant v : all_variants) {
    if (backend_of(v) == backend::cpu && name(v) == text) return v;
  }
  throw error(errc::bad_input, "LOCKSTEP_CPU_ISA is '" + std::string(text) + "': expected avx512, avx2 or baseline");
}

std::optional<backend> read_backend(std::string_view text, std::string_view source) {
  if (text == "auto") return {};
  for (const backend b : {backend::cuda, backend::cpu}) {
    if (name(b) == text) return b;
  }
  throw error(errc::bad_input, std::string(source) + " is '" + std::string(text) + "': expected auto, cuda or cpu");
}

variant require(variant v) {
  if (const availability& status = probe(v); !status) {
    throw error(errc::unavailable, std::string(name(v)) + " is not available: " + status.description, backend_of(v));
  }
  return v;
}

}  // namespace

std::string_view name(variant v) {
  constexpr std::array<std::string_view, all_variants.size()> names{"cuda", "avx512", "avx2", "baseline"};
  return names.at(static_cast<std::size_t>(v));
}

const availability& probe(variant v) {
  if (v == variant::cuda) {
    static const availability gpu = detail::probe_cuda();
    return gpu;
  }
  static const std::array cpu{detail::probe_cpu(variant::avx512), detail::probe_cpu(variant::avx2),
                              detail::probe_cpu(variant::baseline)};
  return cpu.at(static_cast<std::size_t>(v) - static_cast<std::size_t>(variant::avx512));
}

std::optional<backend> parse_backend(std::string_view text) { return read_backend(text, "the backend"); }

std::optional<backend> backend_from_environment() {
  return read_backend(setting("LOCKSTEP_BACKEND"), "LOCKSTEP_BACKEND");
}

variant choose_variant(std::optional<backend> wanted) {
  const std::optional<variant> isa = isa_from_environment();
  if (wanted == backend::cuda || (!wanted && probe(variant::cuda))) return require(variant::cuda);
  if (isa) return require(*isa);
  for (const variant v : {variant::avx512, variant::avx2}) {
    if (probe(v)) return v;
  }
  return variant::baseline;
}

variant current_variant() {
  if (thread_variant) return *thread_variant;
  static const variant chosen = choose_variant(backend_from_environment());
  return chosen;
}

use_variant::use_variant(variant v) : outer_(std::exchange(thread_variant, require(v))) {}

use_variant::~use_variant() { thread_variant = outer_; }

}  // namespace lockstep
