#pragma once

#include <lockstep/cpu/cub/debug.hpp>
