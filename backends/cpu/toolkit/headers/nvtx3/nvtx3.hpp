#pragma once

#include <lockstep/cpu/api/nvtx_classes.hpp>
