#pragma once

#if defined(__cplusplus) && __cplusplus < 201703L  // For the nested namespaces.
#pragma GCC system_header
#endif

#include <lockstep/cpu/arithmetic/fp4.hpp>
