#pragma GCC system_header
#include_next <thrust/device_vector.h>

// Under nvcc these come with it, and programs count on that.
#include <thrust/copy.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/swap.h>
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/tuple>
