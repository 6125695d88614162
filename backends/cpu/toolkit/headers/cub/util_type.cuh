#pragma once

#include <lockstep/cpu/cub/traits.hpp>
