#pragma once

#include <lockstep/cpu/arithmetic/fp4.hpp>
