// The floats of 8, 6 and 4 bits.
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

#include "arithmetic_cases.hpp"

template <class Narrow>
__device__ void put_both_ways(const char* name, float value, unsigned code, results& out) {
  Narrow coded;
  coded.__x = code;
  const float decoded(coded);
  out.put(name, Narrow(value).__x);
  out.put(name, isnan(decoded) ? 0.3F : decoded);
}

EXPRESSIONS types(operands in, results out) {
  const auto a = from_bits<float>(in.a);
  put_both_ways<__nv_fp8_e4m3>("e4m3", a, in.b & 255, out);
  put_both_ways<__nv_fp8_e5m2>("e5m2", a, in.b & 255, out);
  put_both_ways<__nv_fp8_e8m0>("e8m0", a, in.b & 255, out);
  put_both_ways<__nv_fp6_e2m3>("e2m3", a, in.b & 63, out);
  put_both_ways<__nv_fp6_e3m2>("e3m2", a, in.b & 63, out);
  put_both_ways<__nv_fp4_e2m1>("e2m1", a, in.b & 15, out);
}

EXPRESSIONS calls(operands in, results out) {
  const auto a = from_bits<float>(in.a);
  const float2 both{a, from_bits<float>(in.b)};
  PUT(__nv_cvt_float_to_fp8(a, __NV_NOSAT, __NV_E4M3)), PUT(__nv_cvt_float_to_fp8(a, __NV_NOSAT, __NV_E5M2));
  PUT(__nv_cvt_float_to_e8m0(a, __NV_NOSAT, cudaRoundZero)),
      PUT(__nv_cvt_float_to_e8m0(a, __NV_NOSAT, cudaRoundPosInf));
  PUT(__nv_cvt_float_to_fp6(a, __NV_E3M2, cudaRoundZero)), PUT(__nv_cvt_float_to_fp4(a, __NV_E2M1, cudaRoundZero));
  PUT(__nv_fp8x2_e4m3(both).__x), PUT(__nv_fp6x2_e2m3(both).__x), PUT(__nv_fp4x2_e2m1(both).__x);
  PUT(__nv_cvt_e8m0_to_bf16raw(in.c & 255).x), PUT(__nv_cvt_fp4x2_to_halfraw2(in.c & 255, __NV_E2M1).y);
}

int main(int count, char** /*arguments*/) {
  report<types>("types", float_cases(8, 23), count > 1);
  report<calls>("calls", float_cases(8, 23), count > 1);
}
