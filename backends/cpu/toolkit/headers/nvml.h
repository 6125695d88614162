#pragma once

#include <lockstep/cpu/api/nvml.h>
