#pragma once

#include <lockstep/cpu/arithmetic/half.hpp>
