#pragma once

#include <lockstep/cpu/qualifiers.h>
