#pragma once

#include <lockstep/cpu/groups/collectives.hpp>
