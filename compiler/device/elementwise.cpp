// The plain forms of elementwise arithmetic, as bodies.
#include <lockstep/cpu/arithmetic/elementwise.hpp>

namespace plain = lockstep::detail::cpu::plain;

extern "C" {

float lockstep_plain_widen_half(unsigned bits) noexcept { return plain::widen_half(bits); }
unsigned lockstep_plain_narrow_half(float x) noexcept { return plain::narrow_half(x); }
unsigned lockstep_plain_signed_dot(unsigned a, unsigned b) noexcept { return plain::signed_dot(a, b); }
unsigned lockstep_plain_unsigned_dot(unsigned a, unsigned b) noexcept { return plain::unsigned_dot(a, b); }
float lockstep_plain_sum(float a, float b) noexcept { return plain::sum(a, b); }
float lockstep_plain_product(float a, float b) noexcept { return plain::product(a, b); }
float lockstep_plain_half_fma(float a, float b, float c) noexcept { return plain::half_fma(a, b, c); }
}
