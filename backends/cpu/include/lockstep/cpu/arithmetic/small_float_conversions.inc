// Makes and takes apart one 16-bit type and its pair. See small_float.inc.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

inline unsigned short LOCKSTEP_NAME(__, _as_ushort)(LOCKSTEP_ONE a) { return static_cast<LOCKSTEP_RAW>(a).x; }
inline short LOCKSTEP_NAME(__, _as_short)(LOCKSTEP_ONE a) { return lockstep::detail::cpu::bit_cast<short>(a); }
inline LOCKSTEP_ONE LOCKSTEP_NAME(__ushort_as_, )(unsigned short bits) { return LOCKSTEP_RAW{bits}; }
inline LOCKSTEP_ONE LOCKSTEP_NAME(__short_as_, )(short bits) { return LOCKSTEP_RAW{static_cast<unsigned short>(bits)}; }

inline float LOCKSTEP_NAME(__, 2float)(LOCKSTEP_ONE a) {
  return lockstep::detail::cpu::widen<LOCKSTEP_FRACTION>(static_cast<LOCKSTEP_RAW>(a).x);
}

inline LOCKSTEP_ONE LOCKSTEP_NAME(__double2, )(double x) {
  return LOCKSTEP_RAW{lockstep::detail::cpu::narrow_double<LOCKSTEP_FRACTION>(x)};
}

#define LOCKSTEP_NARROW(suffix, mode, prefix, T, exact)                                 \
  inline LOCKSTEP_ONE LOCKSTEP_NAME(prefix, suffix)(T x) {                              \
    return LOCKSTEP_RAW{lockstep::detail::cpu::narrow<LOCKSTEP_FRACTION>(exact, mode)}; \
  }

#define LOCKSTEP_TO_INTEGER(suffix, mode, name, T)                       \
  inline T LOCKSTEP_NAME(__, 2##name##suffix)(LOCKSTEP_ONE a) {          \
    return lockstep::detail::cpu::to_integer<T>(LOCKSTEP_WIDE(a), mode); \
  }

#define LOCKSTEP_INTEGER(name, T)                                                              \
  LOCKSTEP_ROUNDINGS(LOCKSTEP_NARROW, __##name##2, T, lockstep::detail::cpu::sticky_double(x)) \
  LOCKSTEP_ROUNDINGS(LOCKSTEP_TO_INTEGER, name, T)

LOCKSTEP_NARROW(, lockstep::detail::cpu::rounding::nearest, __float2, float, x)
LOCKSTEP_ROUNDINGS(LOCKSTEP_NARROW, __float2, float, x)
LOCKSTEP_INTEGER(short, short)
LOCKSTEP_INTEGER(ushort, unsigned short)
LOCKSTEP_INTEGER(int, int)
LOCKSTEP_INTEGER(uint, unsigned)
LOCKSTEP_INTEGER(ll, long long)
LOCKSTEP_INTEGER(ull, unsigned long long)
LOCKSTEP_TO_INTEGER(_rz, lockstep::detail::cpu::rounding::zero, char, signed char)
LOCKSTEP_TO_INTEGER(_rz, lockstep::detail::cpu::rounding::zero, uchar, unsigned char)

inline LOCKSTEP_PAIR LOCKSTEP_NAME(make_, 2)(LOCKSTEP_ONE low, LOCKSTEP_ONE high) { return {low, high}; }
inline LOCKSTEP_PAIR LOCKSTEP_NAME(__halves2, 2)(LOCKSTEP_ONE low, LOCKSTEP_ONE high) { return {low, high}; }
inline LOCKSTEP_PAIR LOCKSTEP_DUPLICATE(LOCKSTEP_ONE a) { return {a, a}; }
inline LOCKSTEP_PAIR LOCKSTEP_NAME(__floats2, 2_rn)(float x, float y) { return {LOCKSTEP_ROUND(x), LOCKSTEP_ROUND(y)}; }
inline LOCKSTEP_PAIR LOCKSTEP_NAME(__float2, 2_rn)(float x) { return LOCKSTEP_DUPLICATE(LOCKSTEP_ROUND(x)); }
inline LOCKSTEP_PAIR LOCKSTEP_NAME(__float22, 2_rn)(float2 v) { return {LOCKSTEP_ROUND(v.x), LOCKSTEP_ROUND(v.y)}; }
inline float2 LOCKSTEP_NAME(__, 22float2)(LOCKSTEP_PAIR p) { return {LOCKSTEP_WIDE(p.x), LOCKSTEP_WIDE(p.y)}; }
inline LOCKSTEP_PAIR __lowhigh2highlow(LOCKSTEP_PAIR p) { return {p.y, p.x}; }

#define LOCKSTEP_SIDE(side, member)                                                                \
  inline float side##2float(LOCKSTEP_PAIR p) { return LOCKSTEP_WIDE(p.member); }                   \
  inline LOCKSTEP_ONE LOCKSTEP_NAME(side##2, )(LOCKSTEP_PAIR p) { return p.member; }               \
  inline LOCKSTEP_PAIR LOCKSTEP_NAME(side##2, 2)(LOCKSTEP_PAIR p) { return {p.member, p.member}; } \
  inline LOCKSTEP_PAIR LOCKSTEP_NAME(side##s2, 2)(LOCKSTEP_PAIR p, LOCKSTEP_PAIR q) { return {p.member, q.member}; }

LOCKSTEP_SIDE(__low, x)
LOCKSTEP_SIDE(__high, y)

#define LOCKSTEP_SHUFFLE(name, Lane, T, Bits)                                                        \
  inline T name(unsigned mask, T value, Lane lane, int width = 32) {                                 \
    namespace cpu = lockstep::detail::cpu;                                                           \
    return cpu::bit_cast<T>(static_cast<Bits>(name(mask, cpu::bit_cast<Bits>(value), lane, width))); \
  }

#define LOCKSTEP_SHUFFLES(name, Lane) \
  LOCKSTEP_SHUFFLE(name, Lane, LOCKSTEP_ONE, unsigned short) LOCKSTEP_SHUFFLE(name, Lane, LOCKSTEP_PAIR, unsigned)

#ifdef LOCKSTEP_DETAIL_DIALECT
LOCKSTEP_SHUFFLES(__shfl_sync, int)
LOCKSTEP_SHUFFLES(__shfl_xor_sync, int)
LOCKSTEP_SHUFFLES(__shfl_up_sync, unsigned)
LOCKSTEP_SHUFFLES(__shfl_down_sync, unsigned)
#endif

// NOLINTEND(bugprone-macro-parentheses)

#undef LOCKSTEP_SHUFFLES
#undef LOCKSTEP_SHUFFLE
#undef LOCKSTEP_SIDE
#undef LOCKSTEP_INTEGER
#undef LOCKSTEP_TO_INTEGER
#undef LOCKSTEP_NARROW
