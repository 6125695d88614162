// For NVRTC: the part of this header that a kernel can use.
#pragma once

#include <lockstep/kernel/dynamic_shared.hpp>
