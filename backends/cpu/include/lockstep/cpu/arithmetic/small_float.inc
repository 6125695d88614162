// Defines a 16-bit floating-point type, its pair and all their functions. These are overloads with the type's name
// inside theirs, which templates cannot give. The includer describes the type, and this file forgets it again:
//
//   LOCKSTEP_NAME(a, b)   pastes the type's short name between a and b
//   LOCKSTEP_TYPE(b)      pastes b to the type's full name
//   LOCKSTEP_DUPLICATE    the name of the function that makes a pair of one value
//   LOCKSTEP_OTHER        the other 16-bit type
//   LOCKSTEP_FRACTION     the bits of its fraction
//   LOCKSTEP_CONVERSIONS, LOCKSTEP_ONE_OPERATORS, LOCKSTEP_PAIR_OPERATORS   defined unless the user opted out

#include <lockstep/cpu/vector_types.h>

#ifdef LOCKSTEP_DETAIL_DIALECT
#include <lockstep/cpu/dialect.hpp>
#endif

#include <math.h>

#include <lockstep/cpu/arithmetic/small_float.hpp>

#define LOCKSTEP_ONE LOCKSTEP_TYPE()
#define LOCKSTEP_PAIR LOCKSTEP_TYPE(2)
#define LOCKSTEP_RAW LOCKSTEP_TYPE(_raw)
#define LOCKSTEP_RAW_PAIR LOCKSTEP_TYPE(2_raw)
#define LOCKSTEP_WIDE LOCKSTEP_NAME(__, 2float)
#define LOCKSTEP_ROUND(x) LOCKSTEP_ONE(LOCKSTEP_RAW{lockstep::detail::cpu::narrow<LOCKSTEP_FRACTION>(x)})

LOCKSTEP_BOTH_SIDES_BEGIN

#include <lockstep/cpu/arithmetic/small_float_types.inc>

inline namespace lockstep_cpu {

#include <lockstep/cpu/arithmetic/small_float_conversions.inc>

#include <lockstep/cpu/arithmetic/small_float_arithmetic.inc>

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END

#undef LOCKSTEP_ROUND
#undef LOCKSTEP_WIDE
#undef LOCKSTEP_RAW_PAIR
#undef LOCKSTEP_RAW
#undef LOCKSTEP_PAIR
#undef LOCKSTEP_ONE
#undef LOCKSTEP_PAIR_OPERATORS
#undef LOCKSTEP_ONE_OPERATORS
#undef LOCKSTEP_CONVERSIONS
#undef LOCKSTEP_FRACTION
#undef LOCKSTEP_OTHER
#undef LOCKSTEP_DUPLICATE
#undef LOCKSTEP_TYPE
#undef LOCKSTEP_NAME
