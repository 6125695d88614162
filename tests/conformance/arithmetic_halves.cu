// __half, __nv_bfloat16, their pairs and the 8-bit floats: all that CUDA defines bit for bit.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include "arithmetic_cases.hpp"

#define PUT_FROM_INTEGERS(H, T)                                                                    \
  PUT_ROUNDINGS(__short2##H, short(in.a)), PUT_ROUNDINGS(__ushort2##H, (unsigned short)in.a),      \
      PUT_ROUNDINGS(__int2##H, int(in.a)), PUT_ROUNDINGS(__uint2##H, unsigned(in.a)),              \
      PUT_ROUNDINGS(__ll2##H, (long long)in.a), PUT_ROUNDINGS(__ull2##H, in.a), PUT(T(int(in.a))), \
      PUT(T(size_t(in.a))), PUT(T(char(in.a))), PUT(__short_as_##H(short(in.a))),                  \
      PUT(__ushort_as_##H((unsigned short)in.a))

EXPRESSIONS from_integers(operands in, results out) {
  PUT_FROM_INTEGERS(half, half), PUT_FROM_INTEGERS(bfloat16, nv_bfloat16);
}

#define PUT_FROM_FLOATS(H, T)                                                               \
  PUT_ROUNDINGS(__float2##H, a), PUT(__float2##H(a)), PUT(T(a)), PUT(__float2##H##2_rn(a)), \
      PUT(__floats2##H##2_rn(a, b)), PUT(__float22##H##2_rn(make_float2(a, b)))

EXPRESSIONS from_floats(operands in, results out) {
  const auto a = from_bits<float>(in.a), b = from_bits<float>(in.b);
  PUT_FROM_FLOATS(half, half), PUT_FROM_FLOATS(bfloat16, nv_bfloat16);
}

EXPRESSIONS from_doubles(operands in, results out) {
  const auto a = from_bits<double>(in.a);
  PUT(__double2half(a)), PUT(half(a)), PUT(__double2bfloat16(a)), PUT(nv_bfloat16(a));
}

__device__ unsigned cells[8192];

template <class T>
__device__ T atomic_sum(T start, T value) {
  T* cell = reinterpret_cast<T*>(&cells[blockIdx.x * blockDim.x + threadIdx.x]);
  __stcg(cell, start);
  atomicAdd(cell, value);
  return __ldcv(cell);
}

template <class T>
__device__ T compound(T a, T b) {
  a += b, ++a, a /= b, a--, a -= b;
  return a *= b;
}

#define PUT_BOTH(name) PUT(name(a, b)), PUT(name##2(p, q))
#define PUT_FORMS(name) \
  PUT_BOTH(name), PUT(name##_rn(a, b)), PUT(name##2_rn(p, q)), PUT(name##_sat(a, b)), PUT(name##2_sat(p, q))
#define PUT_COMPARISON(name) PUT_BOTH(__h##name), PUT(__h##name##2_mask(p, q)), PUT(__hb##name##2(p, q))
#define PUT_ORDERS(name) PUT_COMPARISON(name), PUT_COMPARISON(name##u)
#define PUT_OPERATOR(op) PUT(a op b), PUT(p op q)

template <class T, class Pair>
__device__ void put_arithmetic(T a, T b, T c, Pair p, Pair q, results& out) {
  const Pair r(c, b);
  PUT_FORMS(__hadd), PUT_FORMS(__hsub), PUT_FORMS(__hmul), PUT(__hdiv(a, b)), PUT(__h2div(p, q));
  PUT(__hfma(a, b, c)), PUT(__hfma_sat(a, b, c)), PUT(__hfma_relu(a, b, c)), PUT(__hcmadd(p, q, r));
  PUT(__hfma2(p, q, r)), PUT(__hfma2_sat(p, q, r)), PUT(__hfma2_relu(p, q, r));
  PUT(__habs(a)), PUT(__habs2(p)), PUT(__hneg(a)), PUT(__hneg2(p)), PUT(__hisinf(a)), PUT(__hisnan(a)),
      PUT(__hisnan2(p));
  PUT_BOTH(__hmin), PUT(__hmin_nan(a, b)), PUT(__hmin2_nan(p, q));
  PUT_BOTH(__hmax), PUT(__hmax_nan(a, b)), PUT(__hmax2_nan(p, q));
  PUT_ORDERS(eq), PUT_ORDERS(ne), PUT_ORDERS(lt), PUT_ORDERS(le), PUT_ORDERS(gt), PUT_ORDERS(ge);
  PUT(htrunc(a)), PUT(hceil(a)), PUT(hfloor(a)), PUT(hrint(a));
  PUT(h2trunc(p)), PUT(h2ceil(p)), PUT(h2floor(p)), PUT(h2rint(p));
  PUT_OPERATOR(+), PUT_OPERATOR(-), PUT_OPERATOR(*), PUT_OPERATOR(/), PUT_OPERATOR(==), PUT_OPERATOR(!=);
  PUT_OPERATOR(<), PUT_OPERATOR(<=), PUT_OPERATOR(>), PUT_OPERATOR(>=), PUT(-a), PUT(+a), PUT(-p);
  PUT(compound(a, b)), PUT(compound(p, q)), PUT(atomic_sum(a, b)), PUT(atomic_sum(p, q));
  PUT(float(a)), PUT(bool(a)), PUT(char(a)), PUT(short(a)), PUT(int(a)), PUT(unsigned(a)), PUT(long(a)), PUT(u64(a));
  PUT(__low2float(p)), PUT(__high2float(p)), PUT(__lowhigh2highlow(p));
}

#define FORMAT(name, H, T, Other)                                                                      \
  EXPRESSIONS name(operands in, results out) {                                                         \
    const auto a = from_bits<T>(in.a), b = from_bits<T>(in.b), c = from_bits<T>(in.c);                 \
    const T##2 p = make_##H##2(a, c), q = __halves2##H##2(b, a);                                       \
    put_arithmetic(a, b, c, p, q, out);                                                                \
    PUT_ROUNDINGS(__##H##2short, a), PUT_ROUNDINGS(__##H##2ushort, a), PUT_ROUNDINGS(__##H##2int, a);  \
    PUT_ROUNDINGS(__##H##2uint, a), PUT_ROUNDINGS(__##H##2ll, a), PUT_ROUNDINGS(__##H##2ull, a);       \
    PUT(__##H##2char_rz(a)), PUT(__##H##2uchar_rz(a)), PUT(__##H##2float(a)), PUT(__##H##22float2(p)); \
    PUT(__##H##_as_short(a)), PUT(__##H##_as_ushort(a)), PUT(__##H##2##H##2(a)), PUT(Other(a));        \
    PUT(__low2##H(p)), PUT(__high2##H(p)), PUT(__low2##H##2(p)), PUT(__high2##H##2(p));                \
    PUT(__lows2##H##2(p, q)), PUT(__highs2##H##2(p, q)), PUT(T(T##_raw(a))), PUT(T##2(T##2_raw(p)));   \
  }

FORMAT(halves, half, __half, __nv_bfloat16)
FORMAT(bfloats, bfloat16, __nv_bfloat16, __half)

template <class T, class Pair>
__global__ void shuffle(float* out) {
  const T own = threadIdx.x;
  const Pair pair = __shfl_xor_sync(~0U, Pair(own, __shfl_up_sync(~0U, own, 3)), 5);
  out[threadIdx.x] = float(__shfl_sync(~0U, pair.x, 2, 8)) * 100 + float(__shfl_down_sync(~0U, pair, 1).y);
}

template <class T, class Pair>
void print_type(const char* name, T one, T largest) {
  auto* out = managed_zeros<float>(32);
  shuffle<T, Pair><<<1, 32>>>(out);
  if (cudaDeviceSynchronize() != cudaSuccess) exit(1);
  printf("# %s: %zu/%zu %zu/%zu, on the host %g %g, shuffled", name, sizeof(T), alignof(T), sizeof(Pair), alignof(Pair),
         float(one / T(3)), float(largest));
  for (int i = 0; i < 32; ++i) printf(" %g", out[i]);
  printf("\n");
}

template <class One, class Two, class Four, __nv_fp8_interpretation_t Format>
EXPRESSIONS eight_bits(operands in, results out) {
  const auto h = from_bits<half>(in.a);
  const auto p = from_bits<half2>(in.a | in.b << 16);
  const auto q = from_bits<nv_bfloat162>(in.a | in.b << 16);
  const float f = h;
  const double d = f * (1 + (int(in.b % 3) - 1) * 0x1p-40);  // Just off a tie, which rounding twice would miss.
  PUT(One(h)), PUT(One(q.x)), PUT(One(f)), PUT(One(d)), PUT(One(short(in.a) >> in.b % 16)), PUT(One(in.a << in.b % 48));
  PUT(Two(p)), PUT(Two(q)), PUT(Two(make_float2(f, 1))), PUT(Two(make_double2(d, 1)));
  PUT(Four(p, half2(h, h))), PUT(Four(q, q)), PUT(Four(make_float4(f, 1, 2, 3)));
  PUT(__nv_cvt_float_to_fp8(f, __NV_NOSAT, Format)), PUT(__nv_cvt_double_to_fp8(d, __NV_NOSAT, Format));
  PUT(__nv_cvt_halfraw2_to_fp8x2(p, __NV_NOSAT, Format)), PUT(__nv_cvt_bfloat16raw2_to_fp8x2(q, __NV_NOSAT, Format));

  const u64 bits = (in.a + in.b) * 0x9e3779b97f4a7c15 >> 32;
  const auto one = from_bits<One>(bits);
  PUT(half(one)), PUT(nv_bfloat16(one)), PUT(float(one)), PUT(double(one)), PUT(bool(one)), PUT(char(one));
  PUT((unsigned char)one), PUT(short(one)), PUT(int(one)), PUT(unsigned(one)), PUT(long(one)), PUT(u64(one));
  PUT(half2(from_bits<Two>(bits))), PUT(from_bits<Two>(bits).operator float2());
  PUT(from_bits<Four>(bits).operator float4().z);
}

int main(int argc, char**) {
  report<from_integers>("from integers", integer_cases(), argc > 1);
  report<from_floats>("from floats", float_cases(8, 23), argc > 1);
  report<from_doubles>("from doubles", float_cases(11, 52), argc > 1);
  report<halves>("half", float_cases(5, 10), argc > 1);
  report<bfloats>("bfloat16", float_cases(8, 7), argc > 1);
  report<eight_bits<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3>>("e4m3", float_cases(5, 10), argc > 1);
  report<eight_bits<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2>>("e5m2", float_cases(5, 10), argc > 1);
  print_type<half, half2>("half", CUDART_ONE_FP16, CUDART_MAX_NORMAL_FP16);
  print_type<nv_bfloat16, nv_bfloat162>("bfloat16", CUDART_ONE_BF16, CUDART_MAX_NORMAL_BF16);
}
