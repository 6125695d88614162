// For NVRTC: the part of this header that a kernel can use.
#pragma once

#include <lockstep/machine/batch_kernels.hpp>
