// What C++ leaves undefined, or to the machine: casts out of range, wide shifts, division by zero and fused products.
// The host's rounding and flush modes are set to what a GPU never has.
#include <xmmintrin.h>

#include "operator_cases.hpp"

EXPRESSIONS integers(operands in, results out) {
  const auto i = int(in.a), j = int(in.b);
  const auto u = unsigned(in.a), v = unsigned(in.b);
  PUT(u << v), PUT(u >> v), PUT(i >> j), PUT(in.a << v), PUT(in.a >> v), PUT((long long)in.a >> j);
  PUT(u << v % 70), PUT(i >> v % 70), PUT(in.a >> v % 70), PUT(abs(i));
  PUT(float(i)), PUT(float(u)), PUT(float(in.a)), PUT(double(in.a));
}

EXPRESSIONS quotients(operands in, results out) { PUT(int(in.a) / int(in.b)), PUT(unsigned(in.a) / unsigned(in.b)); }

EXPRESSIONS remainders(operands in, results out) { PUT(int(in.a) % int(in.b)), PUT(unsigned(in.a) % unsigned(in.b)); }

EXPRESSIONS floats(operands in, results out) {
  const auto a = from_bits<float>(in.a), b = from_bits<float>(in.b);
  PUT(a / b), PUT(sqrtf(a)), PUT(1 / a), PUT(u64(a)), PUT(lrintf(a)), PUT(int(roundf(a)));
}

EXPRESSIONS narrow_casts(operands in, results out) {
  const auto a = from_bits<float>(in.a), b = from_bits<float>(in.b);
  PUT((unsigned char)a), PUT(short(b));
}

EXPRESSIONS doubles(operands in, results out) {
  const auto number = [](u64 bits) { return isfinite(from_bits<double>(bits)) ? from_bits<double>(bits) : 2.5; };
  const auto a = from_bits<double>(in.a);
  PUT(int(a)), PUT(unsigned(a)), PUT((long long)a), PUT(u64(a)), PUT(float(number(in.a)));
  put_sums(number(in.a), number(in.b), number(in.c), out);
}

int main(int count, char** /*arguments*/) {
  _mm_setcsr(_mm_getcsr() | _MM_ROUND_TOWARD_ZERO | _MM_FLUSH_ZERO_ON | 0x40);
  report<integers>("integers", integer_cases(), count > 1);
  report<quotients>("quotients", integer_cases(), count > 1);
  report<remainders>("remainders", integer_cases(), count > 1);
  report<exact_floats>("exact floats", float_cases(8, 23), count > 1);
  report<underflows>("underflows", integer_cases(), count > 1);
  report<floats>("floats", float_cases(8, 23), count > 1);
  report<narrow_casts>("narrow casts", float_cases(8, 23), count > 1);
  report<doubles>("doubles", float_cases(11, 52), count > 1);
}
