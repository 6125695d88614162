// The C ABI's field elements and challenger.
#include <algorithm>
#include <cstdint>
#include <span>

#include "conversions.hpp"

using namespace lockstep;
using namespace lockstep::c;

namespace {

constexpr std::size_t max_words = PTRDIFF_MAX / sizeof(std::uint32_t);

std::span<const std::uint32_t> words_below(std::uint32_t prime, const std::uint32_t* words, std::size_t count,
                                           const char* argument) {
  require_array(words, count, max_words, argument);
  for (std::size_t i = 0; i < count; ++i) {
    if (words[i] >= prime) refuse(argument, "word " + std::to_string(i) + " is not below the field's prime");
  }
  return {words, count};
}

}  // namespace

lockstep_status lockstep_from_canonical(lockstep_field field, lockstep_felt* to, const uint32_t* from, size_t count) {
  return with_field(field, [&]<class F>(F) {
    require_array(to, count, max_words, "to");
    std::ranges::transform(words_below(F::modulus, from, count, "from"), to,
                           [](std::uint32_t word) { return F::from_canonical(word).montgomery(); });
  });
}

lockstep_status lockstep_to_canonical(lockstep_field field, uint32_t* to, const lockstep_felt* from, size_t count) {
  return with_field(field, [&]<class F>(F) {
    require_array(to, count, max_words, "to");
    std::ranges::transform(words_below(F::modulus, from, count, "from"), to,
                           [](std::uint32_t word) { return F::from_montgomery(word).canonical(); });
  });
}

lockstep_status lockstep_observe(lockstep_field field, lockstep_challenger* challenger, const lockstep_felt* elements,
                                 size_t count) {
  return with_field(field, [&]<class F>(F) {
    with_challenger<F>(challenger, [&](auto& transcript) {
      for (const std::uint32_t word : words_below(F::modulus, elements, count, "elements")) {
        transcript.observe(F::from_montgomery(word));
      }
    });
  });
}

lockstep_status lockstep_sample(lockstep_field field, lockstep_challenger* challenger, lockstep_felt* elements,
                                size_t count) {
  return with_field(field, [&]<class F>(F) {
    require_array(elements, count, max_words, "elements");
    with_challenger<F>(challenger, [&](auto& transcript) {
      for (lockstep_felt& element : std::span(elements, count)) element = transcript.sample().montgomery();
    });
  });
}
