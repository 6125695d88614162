#pragma once

#include <lockstep/cpu/cub/block_reduce.hpp>
