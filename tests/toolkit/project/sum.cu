#include "sum.h"

__device__ int scaled(int value);

__global__ void add(int* total) { atomicAdd(total, scaled(static_cast<int>(threadIdx.x))); }

void add_on_device(int* total) { add<<<1, 32>>>(total); }
