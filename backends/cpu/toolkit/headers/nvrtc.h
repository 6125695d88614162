#pragma once

#include <lockstep/cpu/api/nvrtc.h>
