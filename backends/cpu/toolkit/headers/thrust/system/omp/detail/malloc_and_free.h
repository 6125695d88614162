#pragma once

#include <lockstep/cpu/thrust/allocation.hpp>
