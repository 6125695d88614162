#pragma once

#include <lockstep/cpu/arithmetic/fp8.hpp>
