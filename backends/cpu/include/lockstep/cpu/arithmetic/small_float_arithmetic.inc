// Arithmetic, comparisons and functions of one 16-bit type and its pair. See small_float.inc.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators

// Each of these defines `name` by an expression in `x` and `y`, and `paired` for each side of a pair.

#define LOCKSTEP_UNARY(name, paired, expression) \
  inline LOCKSTEP_ONE name(LOCKSTEP_ONE a) {     \
    const double x = LOCKSTEP_WIDE(a);           \
    return LOCKSTEP_ROUND(expression);           \
  }                                              \
  inline LOCKSTEP_PAIR paired(LOCKSTEP_PAIR p) { return {name(p.x), name(p.y)}; }

#define LOCKSTEP_BINARY(name, paired, ...)                   \
  inline LOCKSTEP_ONE name(LOCKSTEP_ONE a, LOCKSTEP_ONE b) { \
    const float x = LOCKSTEP_WIDE(a), y = LOCKSTEP_WIDE(b); \
    return LOCKSTEP_ROUND(__VA_ARGS__);                      \
  }                                                          \
  inline LOCKSTEP_PAIR paired(LOCKSTEP_PAIR p, LOCKSTEP_PAIR q) { return {name(p.x, q.x), name(p.y, q.y)}; }

#define LOCKSTEP_FUSED(suffix, expression)                                                                             \
  inline LOCKSTEP_ONE __hfma##suffix(LOCKSTEP_ONE a, LOCKSTEP_ONE b, LOCKSTEP_ONE c) {                                 \
    const auto x = lockstep::detail::cpu::sticky_fma(std::integral_constant<int, LOCKSTEP_FRACTION>(), LOCKSTEP_WIDE(a), LOCKSTEP_WIDE(b), LOCKSTEP_WIDE(c)); \
    return LOCKSTEP_ROUND(expression);                                                                                 \
  }                                                                                                                    \
  inline LOCKSTEP_PAIR __hfma2##suffix(LOCKSTEP_PAIR p, LOCKSTEP_PAIR q, LOCKSTEP_PAIR r) {                            \
    return {__hfma##suffix(p.x, q.x, r.x), __hfma##suffix(p.y, q.y, r.y)};                                             \
  }

#define LOCKSTEP_OPERATION(name, ...) \
  LOCKSTEP_BINARY(name, name##2, LOCKSTEP_ELEMENTWISE(__VA_ARGS__)) \
  LOCKSTEP_BINARY(name##_rn, name##2_rn, LOCKSTEP_ELEMENTWISE(__VA_ARGS__)) \
  LOCKSTEP_BINARY(name##_sat, name##2_sat, lockstep::detail::cpu::saturated(LOCKSTEP_ELEMENTWISE(__VA_ARGS__)))

#define LOCKSTEP_EXTREME(name, greatest)                                                         \
  LOCKSTEP_BINARY(__h##name, __h##name##2, lockstep::detail::cpu::float_extreme(x, y, greatest)) \
  LOCKSTEP_BINARY(__h##name##_nan, __h##name##2_nan,                                             \
                  __builtin_isunordered(x, y) ? NAN : lockstep::detail::cpu::float_extreme(x, y, greatest))

#define LOCKSTEP_COMPARISON(name, expression)                                                          \
  inline bool __h##name(LOCKSTEP_ONE a, LOCKSTEP_ONE b) {                                              \
    const float x = LOCKSTEP_WIDE(a), y = LOCKSTEP_WIDE(b);                                            \
    return expression;                                                                                 \
  }                                                                                                    \
  inline LOCKSTEP_PAIR __h##name##2(LOCKSTEP_PAIR p, LOCKSTEP_PAIR q) {                                \
    return {LOCKSTEP_ROUND(__h##name(p.x, q.x) ? 1.0F : 0.0F), LOCKSTEP_ROUND(__h##name(p.y, q.y) ? 1.0F : 0.0F)}; \
  }                                                                                                    \
  inline unsigned __h##name##2_mask(LOCKSTEP_PAIR p, LOCKSTEP_PAIR q) {                                \
    return (__h##name(p.x, q.x) ? 0xffff : 0) | (__h##name(p.y, q.y) ? 0xffff0000 : 0);                \
  }                                                                                                    \
  inline bool __hb##name##2(LOCKSTEP_PAIR p, LOCKSTEP_PAIR q) { return __h##name##2_mask(p, q) == ~0U; }

/// With a NaN, the plain form is false and the `u` form is true.
#define LOCKSTEP_ORDER(name, op)                                    \
  LOCKSTEP_COMPARISON(name, !__builtin_isunordered(x, y) && x op y) \
  LOCKSTEP_COMPARISON(name##u, __builtin_isunordered(x, y) || x op y)

#define LOCKSTEP_FUNCTION(name) LOCKSTEP_UNARY(h##name, h2##name, ::name(x))

LOCKSTEP_OPERATION(__hadd, sum, x, y)
LOCKSTEP_OPERATION(__hsub, sum, x, lockstep::detail::cpu::negated(y))
LOCKSTEP_OPERATION(__hmul, product, x, y)
LOCKSTEP_BINARY(__hdiv, __h2div, double{x} / y)
LOCKSTEP_FUSED(, x)
LOCKSTEP_FUSED(_sat, lockstep::detail::cpu::saturated(x))
LOCKSTEP_FUSED(_relu, x <= 0 ? 0 : x)
LOCKSTEP_EXTREME(min, false)
LOCKSTEP_EXTREME(max, true)
LOCKSTEP_ORDER(eq, ==)
LOCKSTEP_ORDER(ne, !=)
LOCKSTEP_ORDER(lt, <)
LOCKSTEP_ORDER(le, <=)
LOCKSTEP_ORDER(gt, >)
LOCKSTEP_ORDER(ge, >=)
LOCKSTEP_UNARY(__habs, __habs2, fabs(x))
LOCKSTEP_UNARY(__hneg, __hneg2, -x)
LOCKSTEP_UNARY(hrcp, h2rcp, 1 / x)
LOCKSTEP_UNARY(htanh_approx, h2tanh_approx, tanh(x))
LOCKSTEP_FUNCTION(trunc)
LOCKSTEP_FUNCTION(ceil)
LOCKSTEP_FUNCTION(floor)
LOCKSTEP_FUNCTION(rint)
LOCKSTEP_FUNCTION(sqrt)
LOCKSTEP_FUNCTION(log)
LOCKSTEP_FUNCTION(log2)
LOCKSTEP_FUNCTION(log10)
LOCKSTEP_FUNCTION(exp)
LOCKSTEP_FUNCTION(exp2)
LOCKSTEP_FUNCTION(exp10)
LOCKSTEP_FUNCTION(sin)
LOCKSTEP_FUNCTION(cos)
LOCKSTEP_FUNCTION(tanh)

inline bool __hisnan(LOCKSTEP_ONE a) { return __hneu(a, a); }
inline LOCKSTEP_PAIR __hisnan2(LOCKSTEP_PAIR p) { return __hneu2(p, p); }
inline int __hisinf(LOCKSTEP_ONE a) { return __builtin_isinf_sign(LOCKSTEP_WIDE(a)); }

/// p * q + r, as complex numbers.
inline LOCKSTEP_PAIR __hcmadd(LOCKSTEP_PAIR p, LOCKSTEP_PAIR q, LOCKSTEP_PAIR r) {
  return __hfma2({__hneg(p.y), p.y}, {q.y, q.x}, __hfma2({p.x, p.x}, q, r));
}

#ifdef LOCKSTEP_DETAIL_DIALECT
LOCKSTEP_FUNCTION(rsqrt)

inline LOCKSTEP_ONE atomicAdd(LOCKSTEP_ONE* address, LOCKSTEP_ONE value) {
  return lockstep::detail::cpu::step::atomic_update(address, [=](LOCKSTEP_ONE old) { return __hadd(old, value); });
}

inline LOCKSTEP_PAIR atomicAdd(LOCKSTEP_PAIR* address, LOCKSTEP_PAIR value) {
  return lockstep::detail::cpu::step::atomic_update(address, [=](LOCKSTEP_PAIR old) { return __hadd2(old, value); });
}
#endif

#define LOCKSTEP_ARITHMETIC_OPERATOR(T, op, function)                     \
  inline T operator op(const T& a, const T& b) { return function(a, b); } \
  inline T& operator op##=(T & a, const T & b) { return a = function(a, b); }

#define LOCKSTEP_STEP_OPERATOR(T, op, step)          \
  inline T& operator op(T & a) { return a += step; } \
  inline T operator op(T& a, int) {                  \
    const T old = a;                                 \
    op a;                                            \
    return old;                                      \
  }

/// `n` is the suffix of the type's functions, and `test` the prefix of its comparisons.
#define LOCKSTEP_OPERATORS(T, n, test, constant)                                \
  LOCKSTEP_ARITHMETIC_OPERATOR(T, +, __hadd##n)                                 \
  LOCKSTEP_ARITHMETIC_OPERATOR(T, -, __hsub##n)                                 \
  LOCKSTEP_ARITHMETIC_OPERATOR(T, *, __hmul##n)                                 \
  LOCKSTEP_ARITHMETIC_OPERATOR(T, /, __h##n##div)                               \
  LOCKSTEP_STEP_OPERATOR(T, ++, constant(1.0F))                                    \
  LOCKSTEP_STEP_OPERATOR(T, --, constant(-1.0F))                                   \
  inline T operator+(const T& a) { return a; }                                  \
  inline T operator-(const T& a) { return __hneg##n(a); }                       \
  inline bool operator==(const T& a, const T& b) { return test##eq##n(a, b); }  \
  inline bool operator!=(const T& a, const T& b) { return test##neu##n(a, b); } \
  inline bool operator<(const T& a, const T& b) { return test##lt##n(a, b); }   \
  inline bool operator<=(const T& a, const T& b) { return test##le##n(a, b); }  \
  inline bool operator>(const T& a, const T& b) { return test##gt##n(a, b); }   \
  inline bool operator>=(const T& a, const T& b) { return test##ge##n(a, b); }

#ifdef LOCKSTEP_ONE_OPERATORS
LOCKSTEP_OPERATORS(LOCKSTEP_ONE, , __h, LOCKSTEP_ROUND)
#endif
#ifdef LOCKSTEP_PAIR_OPERATORS
LOCKSTEP_OPERATORS(LOCKSTEP_PAIR, 2, __hb, LOCKSTEP_NAME(__float2, 2_rn))
#endif

// NOLINTEND(bugprone-macro-parentheses)

#undef LOCKSTEP_OPERATORS
#undef LOCKSTEP_STEP_OPERATOR
#undef LOCKSTEP_ARITHMETIC_OPERATOR
#undef LOCKSTEP_FUNCTION
#undef LOCKSTEP_ORDER
#undef LOCKSTEP_COMPARISON
#undef LOCKSTEP_EXTREME
#undef LOCKSTEP_OPERATION
#undef LOCKSTEP_FUSED
#undef LOCKSTEP_BINARY
#undef LOCKSTEP_UNARY
