#pragma once

#include <lockstep/cpu/cub/warp.hpp>
