#pragma once

#include <lockstep/cpu/qualifiers.h>

#ifdef LOCKSTEP_DETAIL_DIALECT
#include <lockstep/cpu/pipeline_primitives.hpp>
#endif
