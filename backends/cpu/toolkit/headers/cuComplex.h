#pragma once

#include <lockstep/cpu/arithmetic/complex.h>
