// Field elements as files hold them: canonical integers.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <lockstep/field/extension.hpp>

#include "json_input.hpp"

namespace lockstep::program {

using stored_element = std::array<std::uint32_t, 4>;

/// `read(F{})` for the field F that the object's key "field" names.
template <class Read>
auto in_named_field(const json_value& object, Read read) {
  const json_value field = object.member("field");
  if (field.text() == koala_bear::parameters::name) return read(koala_bear{});
  if (field.text() == baby_bear::parameters::name) return read(baby_bear{});
  field.refuse_as_not(R"(a known field, "koala-bear" or "baby-bear")");
}

inline std::uint32_t read_base(const json_value& value, std::uint32_t modulus) {
  return static_cast<std::uint32_t>(value.number(modulus - 1, "outside the field: it is not below the prime"));
}

inline stored_element read_element(const json_value& value, std::uint32_t modulus) {
  const auto parts = value.list([&](const json_value& part) { return read_base(part, modulus); });
  if (parts.size() != 4) value.refuse("an extension element has four parts, not " + std::to_string(parts.size()));
  return {parts[0], parts[1], parts[2], parts[3]};
}

inline std::vector<stored_element> read_elements(const json_value& value, std::uint32_t modulus) {
  return value.list([&](const json_value& element) { return read_element(element, modulus); });
}

template <class F>
extension<F> restore(const stored_element& parts) {
  return {{F::from_canonical(parts[0]), F::from_canonical(parts[1]), F::from_canonical(parts[2]),
           F::from_canonical(parts[3])}};
}

template <class F>
std::vector<extension<F>> restore(const std::vector<stored_element>& stored) {
  std::vector<extension<F>> elements;
  elements.reserve(stored.size());
  for (const stored_element& parts : stored) elements.push_back(restore<F>(parts));
  return elements;
}

template <class F>
stored_element store(const extension<F>& element) {
  return {element.c[0].canonical(), element.c[1].canonical(), element.c[2].canonical(), element.c[3].canonical()};
}

template <class F>
std::vector<stored_element> store(const std::vector<extension<F>>& elements) {
  std::vector<stored_element> stored;
  stored.reserve(elements.size());
  for (const extension<F>& element : elements) stored.push_back(store(element));
  return stored;
}

}  // namespace lockstep::program
