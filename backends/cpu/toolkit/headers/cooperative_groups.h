#pragma once

#include <lockstep/cpu/groups/tiles.hpp>
