#pragma once

#include <lockstep/cpu/cub/allocator.hpp>
