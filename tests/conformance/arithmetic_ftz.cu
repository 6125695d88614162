// Subnormal floats count as zero.
// Options: --ftz=true
#include "operator_cases.hpp"

EXPRESSIONS others(operands in, results out) {
  const auto a = from_bits<float>(in.a), b = from_bits<float>(in.b);
  PUT(a / b), PUT(sqrtf(a)), PUT(isnan(a) ? 0 : double(a)), PUT(__fmul_rn(a, b)), PUT(__fadd_rz(a, b));
}

int main(int count, char** /*arguments*/) {
  report<exact_floats>("exact floats", float_cases(8, 23), count > 1);
  report<underflows>("underflows", integer_cases(), count > 1);
  report<others>("others", float_cases(8, 23), count > 1);
}
