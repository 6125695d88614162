// For NVRTC: the part of this header that a kernel can use.
#pragma once

#include <lockstep/cuda/in_kernel.hpp>
