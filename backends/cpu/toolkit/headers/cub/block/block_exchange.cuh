#pragma once

#include <lockstep/cpu/cub/block_exchange.hpp>
