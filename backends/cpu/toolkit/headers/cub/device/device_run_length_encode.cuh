#pragma once

#include <lockstep/cpu/cub/device_reduce.hpp>
