#pragma once

// CUDA's is a C header, which programs may include inside `extern "C"`.
extern "C++" {
#include <cuda_runtime.h>

#include <lockstep/cpu/curand/host_api.hpp>
}
