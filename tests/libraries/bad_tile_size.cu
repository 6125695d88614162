// A tile's size that is known only at run time, and is no power of two, is a fault.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>

__global__ void partition(unsigned size) {
  cooperative_groups::tiled_partition(cooperative_groups::this_thread_block(), size).sync();
}

int main() {
  partition<<<1, 32>>>(16);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  partition<<<1, 32>>>(12);
  return cudaDeviceSynchronize() == cudaErrorLaunchFailure ? 0 : 1;
}
