// Conversions, directed rounding, floating-point atomics and the loads and stores with cache hints.
#include "arithmetic_cases.hpp"

EXPRESSIONS from_integers(operands in, results out) {
  const auto i = int(in.a);
  const auto u = unsigned(in.a);
  const auto l = (long long)in.a;
  PUT_ROUNDINGS(__int2float, i), PUT_ROUNDINGS(__uint2float, u), PUT_ROUNDINGS(__ll2float, l);
  PUT_ROUNDINGS(__ull2float, in.a), PUT_ROUNDINGS(__ll2double, l), PUT_ROUNDINGS(__ull2double, in.a);
  PUT(__int2double_rn(i)), PUT(__uint2double_rn(u)), PUT(__hiloint2double(i, int(in.b)));
  PUT(__int_as_float(i)), PUT(__uint_as_float(u)), PUT(__longlong_as_double(l));
}

EXPRESSIONS floats(operands in, results out) {
  const auto a = from_bits<float>(in.a), b = from_bits<float>(in.b), c = from_bits<float>(in.c);
  PUT_ROUNDINGS(__float2int, a), PUT_ROUNDINGS(__float2uint, a);
  PUT_ROUNDINGS(__float2ll, a), PUT_ROUNDINGS(__float2ull, a);
  PUT_ROUNDINGS(__fadd, a, b), PUT_ROUNDINGS(__fsub, a, b), PUT_ROUNDINGS(__fmul, a, b), PUT_ROUNDINGS(__fdiv, a, b);
  PUT_ROUNDINGS(__fmaf, a, b, c), PUT_ROUNDINGS(__fmaf_ieee, a, b, c);
  PUT_ROUNDINGS(__frcp, a), PUT_ROUNDINGS(__fsqrt, a), PUT(__frsqrt_rn(a));
  PUT(__saturatef(a)), PUT(__float_as_int(a)), PUT(__float_as_uint(a)), PUT(min(a, b)), PUT(max(a, b));
  // Constants are not folded to nearest, nothing is fused, and the code around keeps its own rounding.
  PUT_ROUNDINGS(__fdiv, 1.0F, 3.0F), PUT_ROUNDINGS(__fadd, 1.0F, 1e-20F), PUT(__float2int_rz(3e10F));
  PUT(__fadd_rn(a * c, b)), PUT(__saturatef(__fmul_rn(b, c) + a)), PUT(__saturatef(__fmul_ru(a, b) / c));
}

/// Which of two NaNs a double operation hands on depends on the order that the compiler gives its operands.
__device__ double after(bool nan_before, u64 bits) {
  const auto value = from_bits<double>(bits);
  return nan_before && isnan(value) ? 1.5 : value;
}

EXPRESSIONS doubles(operands in, results out) {
  const double a = after(false, in.a), b = after(isnan(a), in.b), c = after(isnan(a * b), in.c);
  PUT_ROUNDINGS(__double2int, a), PUT_ROUNDINGS(__double2uint, a), PUT_ROUNDINGS(__double2ll, a);
  PUT_ROUNDINGS(__double2ull, a), PUT_ROUNDINGS(__double2float, a);
  PUT_ROUNDINGS(__dadd, a, b), PUT_ROUNDINGS(__dsub, a, b), PUT_ROUNDINGS(__dmul, a, b), PUT_ROUNDINGS(__ddiv, a, b);
  PUT_ROUNDINGS(__fma, a, b, c), PUT_ROUNDINGS(__drcp, a), PUT_ROUNDINGS(__dsqrt, a);
  PUT(__double2hiint(a)), PUT(__double2loint(a)), PUT(__double_as_longlong(a));
  PUT(min(a, b)), PUT(max(a, b)), PUT(min(a, 1.5F)), PUT(max(-0.0F, b));
  PUT_ROUNDINGS(__ddiv, 1.0, 10.0);
  PUT(__dadd_rn(c * 1.1, isnan(c) ? 0.0 : 0.3)), PUT(__dmul_rn(b, 1.1) + 0.3);
}

constexpr int most_cases = 8192;
__device__ float4 global_cells[most_cases];

/// Stores `start`, and returns what `change` leaves there.
template <class T, class Change>
__device__ T changed(void* cell, T start, Change change) {
  __stcg(static_cast<T*>(cell), start);
  change(static_cast<T*>(cell));
  return __ldcv(static_cast<T*>(cell));
}

template <class T>
__device__ T global_sum(T start, T value) {
  return changed(&global_cells[blockIdx.x * blockDim.x + threadIdx.x], start, [=](T* cell) { atomicAdd(cell, value); });
}

template <class T>
__device__ T shared_sum(T start, T value) {
  __shared__ T cells[64];
  cells[threadIdx.x] = start;
  atomicAdd(&cells[threadIdx.x], value);
  return *static_cast<volatile T*>(&cells[threadIdx.x]);
}

EXPRESSIONS float_atomics(operands in, results out) {
  const auto a = from_bits<float>(in.a), b = from_bits<float>(in.b), c = from_bits<float>(in.c);
  PUT(global_sum(a, b)), PUT(shared_sum(a, b)), PUT(global_sum(make_float2(a, c), make_float2(b, a)));
  const float4 sums = global_sum(make_float4(a, b, c, a), make_float4(b, c, a, a));
  PUT(sums.x), PUT(sums.y), PUT(sums.z), PUT(sums.w);
}

EXPRESSIONS double_atomics(operands in, results out) {
  const double a = after(true, in.a), b = after(true, in.b);
  PUT(global_sum(a, b)), PUT(shared_sum(a, b));
}

struct alignas(16) wide {
  u64 count, sum;
};

__device__ wide contended, swapped;
__device__ unsigned built_in_count;
__device__ float2 contended_pair;

__global__ void contend() {
  const u64 id = blockIdx.x * blockDim.x + threadIdx.x;
  wide expected{}, seen{};
  do {
    expected = seen;
    seen = atomicCAS(&contended, expected, wide{expected.count + 1, expected.sum + id});
  } while (seen.count != expected.count || seen.sum != expected.sum);
  const wide old = atomicExch(&swapped, wide{id, id * 3});
  if (old.sum == old.count * 3) __nv_atomic_add(&built_in_count, 1U, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  atomicAdd(&contended_pair, make_float2(1, 0.5F));
}

__global__ void hints(const int4* in, int4* out, u64* totals) {
  __stwb(out, __ldg(in)), __stcg(out + 1, __ldca(in + 1)), __stcs(out + 2, __ldcs(in + 2));
  __stwt(out + 3, __ldcg(in + 3)), __stcs(&out[4].x, short(__ldlu(&in[3].w)));
  totals[0] = contended.count, totals[1] = contended.sum, totals[2] = built_in_count;
  totals[3] = u64(contended_pair.x + contended_pair.y);
}

int main(int argc, char**) {
  report<from_integers>("from integers", integer_cases(), argc > 1);
  report<floats>("floats", float_cases(8, 23), argc > 1);
  report<doubles>("doubles", float_cases(11, 52), argc > 1);
  report<float_atomics>("float atomics", float_cases(8, 23), argc > 1);
  report<double_atomics>("double atomics", float_cases(11, 52), argc > 1);

  auto* vectors = managed_zeros<int4>(9);
  auto* totals = managed_zeros<u64>(4);
  for (int i = 0; i < 4; ++i) vectors[i] = make_int4(i, i + 10, i + 20, i + 30);
  contend<<<8, 64>>>();
  hints<<<1, 1>>>(vectors, vectors + 4, totals);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  printf("# contention: %llu %llu %llu %llu\n# hints:", totals[0], totals[1], totals[2], totals[3]);
  for (int i = 4; i < 9; ++i) printf(" %d,%d", vectors[i].x, vectors[i].w);
  printf("\n");
}
