#pragma once

#include <lockstep/cpu/cub/block_scan.hpp>
