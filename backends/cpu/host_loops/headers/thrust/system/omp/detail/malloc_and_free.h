#pragma once

#include <lockstep/cpu/host_loops/thrust/allocation.hpp>
