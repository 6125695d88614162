#pragma once

#include <lockstep/cpu/arithmetic/bfloat16.hpp>
#include <lockstep/cpu/arithmetic/half.hpp>
