// Each part must stop the build with a message that names it.
#include <cooperative_groups.h>
#include <cub/cub.cuh>

#if defined(USE_header)
#include <cub/device/device_histogram.cuh>
#elif defined(USE_class)
cub::DeviceHistogram histogram;
#elif defined(USE_key)
cudaError_t sort(size_t& bytes, int2* keys) { return cub::DeviceRadixSort::SortKeys(nullptr, bytes, keys, keys, 1); }
#elif defined(USE_cluster)
__global__ void wait_for_cluster() { cooperative_groups::this_cluster().sync(); }
#endif
