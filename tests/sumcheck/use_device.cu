// For workspace_test.cpp, which has no runtime of its own.
#include <lockstep/kernel/dialect.hpp>

bool use_device(int number) { return cudaSetDevice(number) == cudaSuccess; }
