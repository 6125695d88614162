#pragma once

#include <lockstep/cpu/api/profiler.hpp>
