// Between the C ABI's types and the library's. They hold the same bytes, but C's elements are aligned only to a word.
#pragma once

#include <bit>
#include <cstring>
#include <vector>

#include <lockstep/field/challenger.hpp>

#include "boundary.hpp"

namespace lockstep::c {

/// Runs `call`, guarded, with an element of the field as its argument.
lockstep_status with_field(lockstep_field field, const auto& call) noexcept {
  return guarded([&] {
    if (field > LOCKSTEP_BABY_BEAR) refuse("field", std::to_string(field) + " names no field");
    field == LOCKSTEP_KOALA_BEAR ? call(koala_bear{}) : call(baby_bear{});
  });
}

template <class To, class From>
std::vector<To> copy_in(const From* data, std::size_t length, std::size_t limit, const char* argument) {
  static_assert(sizeof(To) == sizeof(From));
  require_array(data, length, limit, argument);
  std::vector<To> values(length);
  if (length != 0) std::memcpy(static_cast<void*>(values.data()), data, length * sizeof(To));
  return values;
}

template <class To, class From>
void copy_out(To* to, const std::vector<From>& values) {
  static_assert(sizeof(To) == sizeof(From));
  if (!values.empty()) std::memcpy(to, values.data(), values.size() * sizeof(To));
}

/// Runs `call` with the challenger that `state` describes, and writes the state back unless it throws.
template <class F>
void with_challenger(lockstep_challenger* state, const auto& call) {
  challenger<F> transcript(std::bit_cast<challenger_state<F>>(required(state, "challenger")));
  call(transcript);
  *state = std::bit_cast<lockstep_challenger>(transcript.state());
}

}  // namespace lockstep::c
