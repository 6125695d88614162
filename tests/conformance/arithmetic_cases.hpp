// Evaluates expressions in a kernel, over edge and seeded operands, and prints a hash for each expression.
// With any argument, the program prints every operand and result instead, to compare with another backend's.
#pragma once

#include <cstdio>
#include <cstring>
#include <vector>

using u64 = unsigned long long;

/// Three operands, as bits.
struct operands {
  u64 a, b, c;
};

template <class T>
__host__ __device__ T from_bits(u64 bits) {
  T value;
  memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

inline u64 mix(u64 x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

inline u64 next_random() {
  static u64 state = 0;
  return mix(state += 0x9e3779b97f4a7c15);
}

/// Every pair of `edges`, and then `count` cases that `draw` makes.
template <class Draw>
std::vector<operands> cases_of(const std::vector<u64>& edges, int count, Draw draw) {
  std::vector<operands> cases;
  for (const u64 a : edges) {
    for (const u64 b : edges) cases.push_back({a, b, edges[next_random() % edges.size()]});
  }
  for (int i = 0; i < count; ++i) cases.push_back({draw(), draw(), draw()});
  return cases;
}

/// Integers of every length, often with long runs of equal bits, so that conversions meet their ties.
inline std::vector<operands> integer_cases() {
  return cases_of({0,
                   1,
                   2,
                   31,
                   32,
                   33,
                   2049,
                   65519,
                   65520,
                   0x7f80ff01,
                   0x80007fff,
                   0x7fff8000,
                   0x80808080,
                   0x800000,
                   0x1000001,
                   0x1010001,
                   0x7fffffff,
                   0x80000000,
                   0xffffffff,
                   0x20000000000001,
                   0x4040000000000001,
                   ~0ULL >> 1,
                   1ULL << 63,
                   ~0ULL},
                  1500, [] {
                    const u64 style = next_random();
                    u64 value = next_random() >> ((style & 1) != 0 ? 0 : (style >> 8 & 63));
                    if ((style & 6) == 0) value &= ~0ULL << (style >> 16 & 31);
                    return (style & 8) != 0 ? ~value : value;
                  });
}

/// Numbers of an IEEE format: zeros, subnormals, ties, the ends of each integer type, infinities and NaNs.
inline std::vector<operands> float_cases(int exponent_bits, int fraction_bits) {
  const u64 unit = 1ULL << fraction_bits;
  const u64 sign = unit << exponent_bits;
  const u64 infinity = sign - unit;
  const u64 one = (sign >> 1) - unit;
  std::vector<u64> edges{0,
                         1,
                         unit - 1,
                         unit,
                         one - unit,
                         one,
                         one + 1,
                         one + unit / 2,
                         one + unit + unit / 4,
                         infinity - 1,
                         infinity,
                         infinity + 1,
                         infinity + unit / 2 + unit / 8};
  for (const u64 power : {8, 15, 16, 31, 32, 63, 64}) {
    if (one + power * unit < infinity) edges.push_back(one + power * unit);
  }
  for (size_t i = edges.size(); i-- > 0;) edges.push_back(edges[i] | sign);
  return cases_of(edges, 2500, [=] {
    const u64 style = next_random();
    u64 value = next_random() & (sign | (sign - 1));
    const u64 spread = (style & 1) != 0 ? 4 : (style & 32) != 0 ? 32 : 160;
    if ((style & 6) != 0 && spread * unit < one) {
      value = (value & ~infinity) | (one + (style >> 32) % (2 * spread) * unit - spread * unit);
    }
    return (style & 24) == 0 ? value & (~0ULL << (style >> 8) % fraction_bits) : value;
  });
}

constexpr int most_expressions = 320;
constexpr int name_size = 64;

/// Where one thread puts its results.
struct results {
  u64* values;
  const char** names;

  __device__ void put_bits(const char* name, u64 bits) {
    *values++ = bits;
    *names++ = name;
  }

  template <class T>
  __device__ void put(const char* name, T value) {
    u64 bits = 0;
    memcpy(&bits, &value, sizeof value);
    put_bits(name, bits);
  }
};

#define PUT(...) out.put(#__VA_ARGS__, __VA_ARGS__)
#define PUT_ROUNDINGS(name, ...) \
  PUT(name##_rn(__VA_ARGS__)), PUT(name##_rz(__VA_ARGS__)), PUT(name##_ru(__VA_ARGS__)), PUT(name##_rd(__VA_ARGS__))

/// Marks a function of `(operands in, results out)`.
#define EXPRESSIONS __device__ __attribute__((noinline)) void

template <void (*Expressions)(operands, results)>
__global__ void evaluate(const operands* cases, unsigned count, u64* values, const char** names) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) Expressions(cases[i], {values + i * most_expressions, names + i * most_expressions});
}

/// The host cannot read the device's strings.
__global__ void copy_names(const char* const* names, char* text) {
  const char* const name = names[threadIdx.x];
  for (int i = 0; name != nullptr && i < name_size - 1 && name[i] != 0; ++i)
    text[threadIdx.x * name_size + i] = name[i];
}

template <class T>
T* managed_zeros(size_t count) {
  void* memory = nullptr;
  if (cudaMallocManaged(&memory, count * sizeof(T)) != cudaSuccess) exit(1);
  return static_cast<T*>(memset(memory, 0, count * sizeof(T)));
}

template <void (*Expressions)(operands, results)>
void report(const char* title, const std::vector<operands>& cases, bool every_case) {
  const auto count = static_cast<unsigned>(cases.size());
  auto* inputs = managed_zeros<operands>(count);
  auto* values = managed_zeros<u64>(count * most_expressions);
  auto* names = managed_zeros<char>(most_expressions * name_size);
  auto* pointers = managed_zeros<const char*>(count * most_expressions);
  memcpy(inputs, cases.data(), count * sizeof(operands));
  evaluate<Expressions><<<(count + 63) / 64, 64>>>(inputs, count, values, pointers);
  copy_names<<<1, most_expressions>>>(pointers, names);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) exit(1);

  printf("# %s\n", title);
  for (int e = 0; e < most_expressions && names[e * name_size] != 0; ++e) {
    u64 hash = 0;
    for (unsigned i = 0; i < count; ++i) {
      const u64 value = values[i * most_expressions + e];
      hash = mix(hash + value + i);
      if (every_case) printf("%llx %llx %llx -> %llx\n", cases[i].a, cases[i].b, cases[i].c, value);
    }
    printf("%08llx %s\n", hash >> 32, names + e * name_size);
  }
  cudaFree(inputs);
  cudaFree(values);
  cudaFree(names);
  cudaFree(pointers);
}
