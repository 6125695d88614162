#pragma once

#include <lockstep/cpu/arithmetic/constants.hpp>
