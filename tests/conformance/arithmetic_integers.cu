// Integer and bit intrinsics, lanes within a word, integer atomics, and the layout of the vector types.
#include <algorithm>
#include <thread>

#include "arithmetic_cases.hpp"

using namespace std;  // CUDA's min and max must still be chosen.

EXPRESSIONS whole_words(operands in, results out) {
  const auto a = unsigned(in.a), b = unsigned(in.b), c = unsigned(in.c);
  const auto i = int(a), j = int(b), k = int(c);
  const auto l = (long long)in.a, m = (long long)in.b;
  PUT(__clz(i)), PUT(__clzll(l)), PUT(__ffs(i)), PUT(__ffsll(l)), PUT(__popc(a)), PUT(__popcll(in.a));
  PUT(__brev(a)), PUT(__brevll(in.a)), PUT(__byte_perm(a, b, c)), PUT(__fns(a, b % 32, k % 12));
  PUT(__nv_bswap16((unsigned short)a)), PUT(__nv_bswap32(a)), PUT(__nv_bswap64(in.a));
  PUT(__funnelshift_l(a, c, b)), PUT(__funnelshift_lc(a, c, b));
  PUT(__funnelshift_r(a, c, b)), PUT(__funnelshift_rc(a, c, b));
  PUT(__mul24(i, j)), PUT(__umul24(a, b)), PUT(__mulhi(i, j)), PUT(__umulhi(a, b));
  PUT(__mul64hi(l, m)), PUT(__umul64hi(in.a, in.b)), PUT(__sad(i, j, c)), PUT(__usad(a, b, c));
  PUT(__hadd(i, j)), PUT(__rhadd(i, j)), PUT(__uhadd(a, b)), PUT(__urhadd(a, b));
  PUT(min(i, j)), PUT(min(a, b)), PUT(min(i, b)), PUT(min(a, j)), PUT(min(l, m)), PUT(min(l, in.b));
  PUT(max(i, j)), PUT(max(a, b)), PUT(max(i, b)), PUT(max(a, j)), PUT(max(l, m)), PUT(max(in.a, m));
  PUT(min(long(l), size_t(m))), PUT(max(long(l), long(m))), PUT(min(short(i), j)), PUT(max(char(i), 3));
  PUT(umin(a, b)), PUT(umax(a, b)), PUT(llmin(l, m)), PUT(llmax(l, m));
  PUT(ullmin(in.a, in.b)), PUT(ullmax(in.a, in.b)), PUT(abs(i | 1)), PUT(abs(l | 1));
  PUT(__dp4a(i, j, k)), PUT(__dp2a_lo(i, j, k)), PUT(__dp2a_hi(i, j, k));
  PUT(__dp4a(a, b, c)), PUT(__dp2a_lo(a, b, c)), PUT(__dp2a_hi(a, b, c));
  const auto s2 = from_bits<short2>(a);
  const auto s4 = from_bits<char4>(b);
  const auto u2 = from_bits<ushort2>(a);
  const auto u4 = from_bits<uchar4>(b);
  PUT(__dp4a(from_bits<char4>(a), s4, k)), PUT(__dp2a_lo(s2, s4, k)), PUT(__dp2a_hi(s2, s4, k));
  PUT(__dp4a(from_bits<uchar4>(a), u4, c)), PUT(__dp2a_lo(u2, u4, c)), PUT(__dp2a_hi(u2, u4, c));
}

#define PUT_WIDTHS(name, ...) PUT(name##2(__VA_ARGS__)), PUT(name##4(__VA_ARGS__))
#define PUT_SIGNS(name) PUT_WIDTHS(name##s, a, b), PUT_WIDTHS(name##u, a, b)
#define PUT_EXTREMES(name)                                                                                       \
  PUT(name##_s32(i, j, k)), PUT(name##_u32(a, b, c)), PUT(name##_s32_relu(i, j, k)), PUT(name##_s16x2(a, b, c)), \
      PUT(name##_u16x2(a, b, c)), PUT(name##_s16x2_relu(a, b, c))
#define PUT_CHOICES(name)                                                                                             \
  PUT(name##_s32(i, j, &low)), PUT(low), PUT(name##_u32(a, b, &low)), PUT(low), PUT(name##_s16x2(a, b, &high, &low)), \
      PUT(high * 2 + low), PUT(name##_u16x2(a, b, &high, &low)), PUT(high * 2 + low)

EXPRESSIONS lanes(operands in, results out) {
  const auto a = unsigned(in.a), b = unsigned(in.b), c = unsigned(in.c);
  const auto i = int(a), j = int(b), k = int(c);
  PUT_WIDTHS(__vabs, a), PUT_WIDTHS(__vabsss, a), PUT_WIDTHS(__vneg, a), PUT_WIDTHS(__vnegss, a);
  PUT_WIDTHS(__vadd, a, b), PUT_WIDTHS(__vaddss, a, b), PUT_WIDTHS(__vaddus, a, b), PUT_WIDTHS(__vhaddu, a, b);
  PUT_WIDTHS(__vsub, a, b), PUT_WIDTHS(__vsubss, a, b), PUT_WIDTHS(__vsubus, a, b);
  PUT_WIDTHS(__vcmpeq, a, b), PUT_WIDTHS(__vcmpne, a, b), PUT_WIDTHS(__vseteq, a, b), PUT_WIDTHS(__vsetne, a, b);
  PUT_SIGNS(__vavg), PUT_SIGNS(__vabsdiff), PUT_SIGNS(__vsad), PUT_SIGNS(__vmin), PUT_SIGNS(__vmax);
  PUT_SIGNS(__vcmplt), PUT_SIGNS(__vcmple), PUT_SIGNS(__vcmpgt), PUT_SIGNS(__vcmpge);
  PUT_SIGNS(__vsetlt), PUT_SIGNS(__vsetle), PUT_SIGNS(__vsetgt), PUT_SIGNS(__vsetge);
  PUT(__vimax_s32_relu(i, j)), PUT(__vimin_s32_relu(i, j)), PUT(__vimax_s16x2_relu(a, b)),
      PUT(__vimin_s16x2_relu(a, b));
  PUT_EXTREMES(__vimax3), PUT_EXTREMES(__vimin3), PUT_EXTREMES(__viaddmax), PUT_EXTREMES(__viaddmin);
  bool high = false, low = false;
  PUT_CHOICES(__vibmax), PUT_CHOICES(__vibmin);
}

__device__ u64 cells[4096];

/// Mixes what `call` returns with what it leaves in `*p`, which starts as `a`.
#define PUT_ATOMIC(T, call)                                                           \
  {                                                                                   \
    T* const p = reinterpret_cast<T*>(&cells[blockIdx.x * blockDim.x + threadIdx.x]); \
    const T b = T(in.b), c = T(in.c);                                                 \
    *p = T(in.a), (void)b, (void)c;                                                   \
    const u64 old = call;                                                             \
    out.put_bits(#T " " #call, old * 3 + u64(*static_cast<volatile T*>(p)));          \
  }
#define PUT_BUILTIN(T, name) PUT_ATOMIC(T, __nv_atomic_##name(p, b, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE))
#define PUT_ATOMICS(T)                 \
  PUT_ATOMIC(T, atomicAdd(p, b))       \
  PUT_ATOMIC(T, atomicExch(p, b))      \
  PUT_ATOMIC(T, atomicCAS(p, b, c))    \
  PUT_ATOMIC(T, atomicMin(p, b))       \
  PUT_ATOMIC(T, atomicMax_block(p, b)) \
  PUT_ATOMIC(T, atomicAnd_system(p, b)) PUT_ATOMIC(T, atomicOr(p, b)) PUT_ATOMIC(T, atomicXor(p, b))

using ll = long long;
using u16 = unsigned short;

__device__ unsigned built_in_swap(unsigned* p, unsigned expected, unsigned value) {
  const bool swapped = __nv_atomic_compare_exchange_n(p, &expected, value, false, __NV_ATOMIC_ACQ_REL,
                                                      __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  return expected * 2 + swapped + __nv_atomic_load_n(p, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
}

EXPRESSIONS atomics(operands in, results out){
    // clang-format off
  PUT_ATOMICS(int) PUT_ATOMICS(unsigned) PUT_ATOMICS(u64)
  PUT_ATOMIC(unsigned, atomicInc(p, b)) PUT_ATOMIC(unsigned, atomicDec(p, b))
  PUT_ATOMIC(unsigned, atomicSub(p, b)) PUT_ATOMIC(int, atomicSub(p, b))
  PUT_ATOMIC(ll, atomicMin(p, b)) PUT_ATOMIC(ll, atomicMax(p, b)) PUT_ATOMIC(u16, atomicCAS(p, b, c))
  PUT_BUILTIN(u64, fetch_add) PUT_BUILTIN(unsigned, fetch_sub) PUT_BUILTIN(unsigned, fetch_and)
  PUT_BUILTIN(u64, fetch_or) PUT_BUILTIN(u64, fetch_xor) PUT_BUILTIN(int, fetch_min) PUT_BUILTIN(ll, fetch_max)
  PUT_BUILTIN(int, exchange_n) PUT_ATOMIC(unsigned, built_in_swap(p, b, c))
    // clang-format on
}

__global__ void count(unsigned* counters) {
  atomicAdd(&counters[0], 3), atomicInc(&counters[1], 1000), atomicDec(&counters[2], 776);
}

void count_from_host_threads() {
  auto* counters = managed_zeros<unsigned>(3);
  const auto work = [=] {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    for (int i = 0; i < 20; ++i) count<<<16, 256, 0, stream>>>(counters);
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
  };
  thread first(work), second(work);
  first.join(), second.join();
  printf("# two host threads: %u %u %u\n", counters[0], counters[1], counters[2]);
}

template <class... Vectors>
void print_layouts(const char* name) {
  printf("%s:", name);
  for (const size_t n : {sizeof(Vectors) * 100 + alignof(Vectors)...}) printf(" %zu/%zu", n / 100, n % 100);
  printf("\n");
}

#define LAYOUTS(T) print_layouts<T##1, T##2, T##3, T##4>(#T)
#define WIDE_LAYOUTS(T) print_layouts<T##1, T##2, T##3, T##4, T##4_16a, T##4_32a>(#T)
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

int main(int argc, char**) {
  report<whole_words>("whole words", integer_cases(), argc > 1);
  report<lanes>("lanes", integer_cases(), argc > 1);
  report<atomics>("atomics", integer_cases(), argc > 1);
  count_from_host_threads();
  printf("# size/alignment\n");
  LAYOUTS(char), LAYOUTS(uchar), LAYOUTS(short), LAYOUTS(ushort), LAYOUTS(int), LAYOUTS(uint), LAYOUTS(float);
  WIDE_LAYOUTS(long), WIDE_LAYOUTS(ulong), WIDE_LAYOUTS(longlong), WIDE_LAYOUTS(ulonglong), WIDE_LAYOUTS(double);
  print_layouts<dim3>("dim3");
}
