#pragma once

#include <lockstep/cpu/arithmetic/fp6.hpp>
