// The 8-bit floats against their definition: every code's value, and the rounding on both sides of every midpoint.
#include <cuda_fp8.h>

#include <cassert>
#include <cmath>

template <class One, class Four>
void check(__nv_fp8_interpretation_t format, int fraction_bits, int bias, int largest) {
  const auto value = [&](int code) {
    const int exponent = code >> fraction_bits;
    const int significand = code % (1 << fraction_bits) + (exponent != 0 ? 1 << fraction_bits : 0);
    return std::ldexp(significand, max(exponent, 1) - bias - fraction_bits);
  };
  for (int code = 0; code <= largest; ++code) {
    const One exact(value(code));
    assert(exact.__x == code && double(exact) == value(code) && int(exact) == int(value(code)));
    assert(One(-value(code)).__x == (code | 0x80) && One(__half(exact)).__x == code);

    const double middle = (value(code) + value(code + 1)) / 2;
    assert(__nv_cvt_double_to_fp8(std::nextafter(middle, 0), __NV_NOSAT, format) == code);
    assert(__nv_cvt_double_to_fp8(middle, __NV_NOSAT, format) == code + code % 2);
    assert(__nv_cvt_double_to_fp8(std::nextafter(middle, 1e9), __NV_NOSAT, format) == code + 1);
  }
  assert(One(INFINITY).__x == largest && One(-1000000).__x == (largest | 0x80) && std::isnan(float(One(NAN))));
  const float4 four = Four(make_float4(1, -2, 0.5F, 1e9F)).operator float4();
  assert(four.x == 1 && four.y == -2 && four.z == 0.5F && four.w == value(largest));
}

int main() {
  check<__nv_fp8_e4m3, __nv_fp8x4_e4m3>(__NV_E4M3, 3, 7, 0x7e);
  check<__nv_fp8_e5m2, __nv_fp8x4_e5m2>(__NV_E5M2, 2, 15, 0x7b);
}
