// What is exact under fast maths, and the domains of what is not.
// Options: --use_fast_math
#include "operator_cases.hpp"

EXPRESSIONS domains(operands in, results out) {
  const auto a = from_bits<float>(in.a), huge = from_bits<float>(0x7f000000 + in.b % 1000);
  PUT(isnan(powf(-2 - float(in.a % 3), 2 + float(in.b % 3)))), PUT(isnan(sqrtf(a))), PUT(isinf(logf(a)));
  PUT(float(in.c % 100) / huge == 0);
}

int main(int count, char** /*arguments*/) {
  report<exact_floats>("exact floats", float_cases(8, 23), count > 1);
  report<domains>("domains", float_cases(8, 23), count > 1);
}
