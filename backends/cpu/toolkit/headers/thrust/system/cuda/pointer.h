#pragma once

#include <lockstep/cpu/thrust/cuda_system.hpp>
