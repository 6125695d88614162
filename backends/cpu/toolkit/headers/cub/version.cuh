#pragma once

#include <lockstep/cpu/cub/types.hpp>
