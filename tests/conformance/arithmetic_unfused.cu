// Each product is rounded by itself.
// Options: --fmad=false
#include "operator_cases.hpp"

int main(int count, char** /*arguments*/) { report<exact_floats>("exact floats", float_cases(8, 23), count > 1); }
