#pragma once

#include <lockstep/cpu/cub/block_io.hpp>
