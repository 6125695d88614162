#pragma once

#include <lockstep/cpu/vector_types.h>
