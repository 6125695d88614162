#pragma once

#include <lockstep/cpu/cub/device_radix_sort.hpp>
