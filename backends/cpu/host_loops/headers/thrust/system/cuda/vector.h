#pragma once

#include <lockstep/cpu/host_loops/thrust/cuda_system.hpp>
