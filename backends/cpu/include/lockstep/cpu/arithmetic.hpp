// CUDA's intrinsics and mathematical functions, as far as they need no include.
#pragma once

#include <lockstep/cpu/arithmetic/cache_hints.hpp>
#include <lockstep/cpu/arithmetic/conversions.hpp>
#include <lockstep/cpu/arithmetic/fast_math.hpp>
#include <lockstep/cpu/arithmetic/integers.hpp>
#include <lockstep/cpu/arithmetic/lanes.hpp>
#include <lockstep/cpu/arithmetic/math.hpp>
#include <lockstep/cpu/arithmetic/min_max.hpp>
#include <lockstep/cpu/arithmetic/rounded.hpp>
