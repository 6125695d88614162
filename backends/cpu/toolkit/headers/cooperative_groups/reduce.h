#pragma once

#include <lockstep/cpu/qualifiers.h>

#ifdef LOCKSTEP_DETAIL_DIALECT
#include <lockstep/cpu/groups/collectives.hpp>
#endif
