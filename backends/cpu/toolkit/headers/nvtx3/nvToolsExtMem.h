#pragma once

#include <lockstep/cpu/api/nvtx_memory.h>
