// CUDA's qualifiers for a host compiler. `__noinline__` cannot be a macro: libstdc++ uses it as an attribute's name.
#pragma once

#define __host__
#define __device__
#define __constant__
#define __managed__
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...)
#define __global__

// An operating-system thread runs one block at a time, and all of that block's threads.
#define __shared__ thread_local
