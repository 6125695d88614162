#pragma once

#include <lockstep/cpu/cub/lanes.hpp>
