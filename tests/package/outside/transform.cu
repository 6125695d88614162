#include "ported.hpp"

__device__ int offset = OFFSET;

__device__ int transform(int value) { return scale * value; }
