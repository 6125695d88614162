#include <cuda_runtime.h>

extern "C" int release(void* memory) { return cudaFree(memory); }
