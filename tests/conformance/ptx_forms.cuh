// Runs forms of PTX instructions over edge and seeded operands, and prints a hash for each form.
// With any argument, the program prints every operand and result too, to compare with another backend's.
#pragma once

#include "arithmetic_cases.hpp"

/// Marks a list of forms, a function of `(operands in, record out)`. On the device it runs them, and on the host it
/// gives their names.
#define FORMS __host__ __device__ __forceinline__ void

struct record {
  u64* values;
  unsigned stride;
  std::vector<const char*>* names;

  template <class T>
  __device__ void put(T value) {
    u64 bits = 0;
    memcpy(&bits, &value, sizeof value);
    *values = bits;
    values += stride;
  }
};

// The type of each constraint. A macro below that takes `r` or `f` means one of these.
using type_h = unsigned short;
using type_r = unsigned;
using type_l = u64;
using type_f = float;
using type_d = double;

/// The statements leave their answer in `result`, which starts as bits of the third operand.
#ifdef __CUDA_ARCH__
#define CASE(name, kind, ...)                   \
  {                                             \
    auto result = from_bits<type_##kind>(in.c); \
    __VA_ARGS__;                                \
    out.put(result);                            \
  }
#else
#define CASE(name, kind, ...) (void)in, out.names->push_back(name)
#endif

#define IN(kind, bits) #kind(from_bits<type_##kind>(bits))

/// `%0` is the result.
#define FORM(text, kind, ...) CASE(text, kind, asm volatile(text : "+" #kind(result) : __VA_ARGS__))

#define UNARY(name, to, x) FORM(name " %0, %1;", to, IN(x, in.a))
#define BINARY(name, to, x, y) FORM(name " %0, %1, %2;", to, IN(x, in.a), IN(y, in.b))
#define TERNARY(name, to, x, y, z) FORM(name " %0, %1, %2, %3;", to, IN(x, in.a), IN(y, in.b), IN(z, in.c))

/// `text` may set the predicates `p` and `q`, which make the result, and read `c`. Its operands are `%1` and `%2`.
#define PREDICATES(text, x, y)                                                                       \
  CASE(text, r,                                                                                      \
       asm volatile("{ .reg .pred p, q, c; setp.lt.s32 c, %3, 0; mov.pred p, 0; mov.pred q, 0;" text \
                    "selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2; }" : "=r"(result) : IN(x, in.a),    \
                    IN(y, in.b), IN(r, mix_on_device(in.c))))

// Each of these expands `form(name, ...)` for several names.
#define SIGNS(form, name, bits, ...)  \
  form(name ".u" #bits, __VA_ARGS__); \
  form(name ".s" #bits, __VA_ARGS__)
#define ROUNDINGS(form, name, rest, ...) \
  form(name ".rn" rest, __VA_ARGS__);    \
  form(name ".rz" rest, __VA_ARGS__);    \
  form(name ".rm" rest, __VA_ARGS__);    \
  form(name ".rp" rest, __VA_ARGS__)

__host__ __device__ inline bool is_double_nan(u64 bits) { return bits << 1 > 0x7ffULL << 53; }

__device__ inline u64 mix_on_device(u64 x) { return (x ^ x >> 32) * 0x9e3779b97f4a7c15 >> 16; }

constexpr unsigned threads_per_block = 64;

template <void (*Forms)(operands, record)>
__global__ void run_forms(const operands* cases, u64* values) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  Forms(cases[i], {values + i, gridDim.x * blockDim.x, nullptr});
}

/// Calls `each(name, results)` for each form. It drops the cases that would not fill a block.
template <void (*Forms)(operands, record), class Each>
void for_each_form(const std::vector<operands>& cases, Each each) {
  std::vector<const char*> names;
  Forms({}, {nullptr, 0, &names});
  const size_t blocks = cases.size() / threads_per_block, count = blocks * threads_per_block;
  auto* const inputs = managed_zeros<operands>(count);
  auto* const values = managed_zeros<u64>(count * names.size());
  memcpy(inputs, cases.data(), count * sizeof(operands));
  run_forms<Forms><<<blocks, threads_per_block>>>(inputs, values);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) exit(1);
  for (size_t i = 0; i < names.size(); ++i)
    each(names[i], std::vector<u64>(values + i * count, values + (i + 1) * count));
  cudaFree(inputs);
  cudaFree(values);
}

inline void print_cases(const std::vector<operands>& cases, const std::vector<u64>& values) {
  for (size_t i = 0; i < values.size(); ++i)
    printf("%llx %llx %llx -> %llx\n", cases[i].a, cases[i].b, cases[i].c, values[i]);
}

/// A kernel for each list.
template <void (*... Lists)(operands, record)>
void print_forms(const std::vector<operands>& cases, bool every_case) {
  const auto print = [&](const char* name, const std::vector<u64>& values) {
    u64 hash = 0;
    for (const u64 value : values) hash = mix(hash + value + 1);
    if (every_case) print_cases(cases, values);
    printf("%08llx %s\n", hash >> 32, name);
  };
  (for_each_form<Lists>(cases, print), ...);
}

/// Two numbers of a 16-bit format in each operand.
inline std::vector<operands> paired_cases(int exponent_bits, int fraction_bits) {
  const std::vector<operands> single = float_cases(exponent_bits, fraction_bits);
  std::vector<operands> pairs;
  for (size_t i = 0; i < single.size(); ++i) {
    const operands low = single[i], high = single[single.size() - 1 - i];
    pairs.push_back({high.a << 16 | low.a, high.b << 16 | low.b, high.c << 16 | low.c});
  }
  return pairs;
}
