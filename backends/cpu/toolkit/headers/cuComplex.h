#pragma once

#include <lockstep/cpu/arithmetic/complex.hpp>
