#pragma once

#include <lockstep/cpu/api/library_types.h>
