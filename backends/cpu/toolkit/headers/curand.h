#pragma once

#include <cuda_runtime.h>

#include <lockstep/cpu/curand/host_api.h>
