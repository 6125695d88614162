#pragma once

#include <lockstep/cpu/cub/iterators.hpp>
