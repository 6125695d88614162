#pragma once

#include <lockstep/cpu/cub/operators.hpp>
