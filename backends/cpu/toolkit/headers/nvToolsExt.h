#pragma once

#include <lockstep/cpu/api/nvtx.h>
