// One 16-bit type and its pair. The macros that describe the type are listed in small_float.inc.

struct alignas(2) LOCKSTEP_RAW {
  unsigned short x;
};

struct alignas(4) LOCKSTEP_RAW_PAIR {
  unsigned short x, y;
};

// NOLINTBEGIN(bugprone-macro-parentheses,misc-unconventional-assign-operator)

#define LOCKSTEP_FROM(T, exact) \
  LOCKSTEP_ONE(T x) : __x(lockstep::detail::cpu::narrow<LOCKSTEP_FRACTION>(exact)) {}

#define LOCKSTEP_TO(T) \
  operator T() const { return lockstep::detail::cpu::to_integer<T>(value(), lockstep::detail::cpu::rounding::zero); }

#define LOCKSTEP_INTEGER(T) LOCKSTEP_FROM(T, lockstep::detail::cpu::sticky_double(x)) LOCKSTEP_TO(T)

struct alignas(2) LOCKSTEP_ONE {
  LOCKSTEP_ONE() = default;
  constexpr LOCKSTEP_ONE(const LOCKSTEP_RAW& raw) : __x(raw.x) {}
  operator LOCKSTEP_RAW() const { return {__x}; }
  operator LOCKSTEP_RAW() const volatile { return {__x}; }

  /// From the other 16-bit type, which need be complete only where this is used.
  template <class Other, typename std::enable_if<std::is_same<Other, LOCKSTEP_OTHER>::value, int>::type = 0>
  explicit LOCKSTEP_ONE(Other other)
      : __x(lockstep::detail::cpu::narrow<LOCKSTEP_FRACTION>(lockstep::detail::cpu::widen<17 - LOCKSTEP_FRACTION>(
            lockstep::detail::cpu::bit_cast<unsigned short>(other)))) {}

  LOCKSTEP_ONE& operator=(const LOCKSTEP_RAW& raw) { return *this = LOCKSTEP_ONE(raw); }

  volatile LOCKSTEP_ONE& operator=(const LOCKSTEP_RAW& raw) volatile {
    __x = raw.x;
    return *this;
  }

#ifdef LOCKSTEP_CONVERSIONS
  LOCKSTEP_FROM(float, x)
  LOCKSTEP_ONE(double x) : __x(lockstep::detail::cpu::narrow_double<LOCKSTEP_FRACTION>(x)) {}
  LOCKSTEP_INTEGER(short)
  LOCKSTEP_INTEGER(unsigned short)
  LOCKSTEP_INTEGER(int)
  LOCKSTEP_INTEGER(unsigned)
  LOCKSTEP_INTEGER(long)
  LOCKSTEP_INTEGER(unsigned long)
  LOCKSTEP_INTEGER(long long)
  LOCKSTEP_INTEGER(unsigned long long)
  LOCKSTEP_TO(char)
  LOCKSTEP_TO(signed char)
  LOCKSTEP_TO(unsigned char)
  operator float() const { return value(); }
  constexpr operator bool() const { return (__x & 0x7fff) != 0; }
#endif

 protected:
  unsigned short __x;

 private:
  float value() const { return lockstep::detail::cpu::widen<LOCKSTEP_FRACTION>(__x); }
};

#undef LOCKSTEP_INTEGER
#undef LOCKSTEP_TO
#undef LOCKSTEP_FROM

// NOLINTEND(bugprone-macro-parentheses,misc-unconventional-assign-operator)

struct alignas(4) LOCKSTEP_PAIR {
  LOCKSTEP_ONE x, y;

  LOCKSTEP_PAIR() = default;
  constexpr LOCKSTEP_PAIR(const LOCKSTEP_ONE& low, const LOCKSTEP_ONE& high) : x(low), y(high) {}
  constexpr LOCKSTEP_PAIR(const LOCKSTEP_RAW_PAIR& raw) : x(LOCKSTEP_RAW{raw.x}), y(LOCKSTEP_RAW{raw.y}) {}
  operator LOCKSTEP_RAW_PAIR() const { return lockstep::detail::cpu::bit_cast<LOCKSTEP_RAW_PAIR>(*this); }
};
