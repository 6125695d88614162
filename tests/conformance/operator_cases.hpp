// C++'s own operators on floats, which nvcc's options change.
#pragma once

#include "arithmetic_cases.hpp"

/// A product with two users may be fused into one of them, so each has operands of its own.
template <class T>
__device__ void put_sums(T a, T b, T c, results& out) {
  PUT(a * b + c), PUT(a - b * c), PUT(c * a - b);
}

EXPRESSIONS exact_floats(operands in, results out) {
  const auto a = from_bits<float>(in.a), b = from_bits<float>(in.b), c = from_bits<float>(in.c);
  PUT(a + b), PUT(a - c), PUT(a * a), PUT(a < b), PUT(a == c), PUT(a != 0), PUT(fmaf(a, c, c));
  PUT(int(a)), PUT(unsigned(a)), PUT((long long)a), PUT(fminf(a, b)), PUT(floorf(a)), PUT(ceilf(a));
  put_sums(a, b, c, out);
}

/// Results that round up to the least normal number.
EXPRESSIONS underflows(operands in, results out) {
  const auto least = from_bits<float>(0x00800000 + in.a % 3), below_one = from_bits<float>(0x3f7fffff - in.b % 5);
  PUT(least * below_one), PUT(float(double(least) * (1 - 0x1p-27 * double(in.c % 16))));
}
