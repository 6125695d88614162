#pragma once

#include <lockstep/cpu/api/nvtx.hpp>
