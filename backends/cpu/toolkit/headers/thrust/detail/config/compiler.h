// Thrust looks for OpenMP here, and lockstep-cc hides it from a program that has not asked for it.
#pragma GCC system_header
#pragma push_macro("_OPENMP")
#ifndef _OPENMP
#define _OPENMP 201511
#endif
#include_next <thrust/detail/config/compiler.h>
#pragma pop_macro("_OPENMP")
