#pragma once

#include <lockstep/cpu/cub/device_segmented_sort.hpp>
