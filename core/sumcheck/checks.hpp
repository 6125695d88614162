// What the provers ask of their input. Each check throws `errc::bad_input`, and names the member and the cause.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <lockstep/field/extension.hpp>
#include <lockstep/runtime/device_api.hpp>
#include <lockstep/runtime/error.hpp>

namespace lockstep::sumcheck::detail {

void require(bool holds, const char* member, const auto& cause) {
  if (!holds) throw error(errc::bad_input, std::string(member) + ": " + cause());
}

/// `from_montgomery` trusts its caller, and the arithmetic is wrong for a word that is not below the prime.
template <class F>
bool in_field(std::span<const extension<F>> elements) {
  for (const extension<F>& element : elements) {
    for (const F part : element.c) {
      if (part.montgomery() >= F::modulus) return false;
    }
  }
  return true;
}

template <class F>
void validate_elements(const std::vector<extension<F>>& elements, const char* member) {
  require(in_field<F>(elements), member, [] { return "an element is not below the field's prime"; });
}

inline void validate_backend_memory(const void* memory, unsigned alignment, const char* member) {
  require(reinterpret_cast<std::uintptr_t>(memory) % alignment == 0, member,
          [&] { return "not aligned to " + std::to_string(alignment) + " bytes"; });
  require(lockstep::detail::reaches(current_backend(), memory), member,
          [] { return "the backend cannot read this memory: a GPU needs device, managed or pinned memory"; });
}

}  // namespace lockstep::sumcheck::detail
