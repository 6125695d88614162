#pragma once

#include <lockstep/cpu/cub/block_radix_sort.hpp>
