// What the kernels of generate.cpp share, and a `main` that runs each of them both split and on fibers.
#pragma once

#include <sys/mman.h>

#include <initializer_list>

#include <lockstep/runtime/thread_order.hpp>

constexpr unsigned most_threads = 256;
constexpr unsigned row_words = 170;

struct outputs {
  unsigned results[2048], own[2048], pairs[4096], reversed[2048], strided[4096], of_lanes[3 * most_threads], totals[19];
  uint4 fours[2048];
  unsigned rows[3 * most_threads * row_words];
  unsigned char own_bytes[2048];
};

struct data {
  const unsigned* words;
  const unsigned char* bytes;
  const unsigned long long* longs;
  const unsigned char* far;  ///< 4 GiB, with data where 32-bit indices wrap.
  unsigned *results, *own, *pairs, *reversed, *strided, *totals, *rows;
  unsigned char* own_bytes;
  volatile unsigned* of_lanes;
  uint4* fours;
  bool* split;
};

#define BEGIN(rank)                                              \
  const unsigned t = (rank);                                     \
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z; \
  const unsigned g = blockIdx.x * threads + t;                   \
  unsigned a = d.words[g], b = t, c = u0;                        \
  unsigned local[8] = {1, 2, 3};                                 \
  if (lockstep::detail::cpu::lockstep_device_is_split()) *d.split = true

#define OF_LANE(lane) d.of_lanes[blockIdx.x * most_threads + t / 32 * 32 + (lane) % 32]

#define END d.results[g] = a * 31 + b * 7 + c + local[1] + local[5]

__device__ inline unsigned sum(uint4 four) { return four.x + 3 * four.y + 5 * four.z + 7 * four.w; }

struct record {
  unsigned short scale;
  unsigned char bytes[6];
  unsigned words[3];
};

__device__ inline unsigned sum(const record& one) {
  return one.scale * one.bytes[0] + (one.bytes[1] ^ 3U * one.bytes[2]) + 5U * one.bytes[5] +
         (one.words[0] ^ 7 * one.words[2]);
}

__device__ inline unsigned digits(unsigned number) {
  return number == 0 ? threadIdx.x : 3 * digits(number / 10) + digits(number / 100) + 1;
}
__device__ inline uint4 folded(uint4 four, unsigned depth) {
  if (depth < 2) return four;
  const uint4 next = folded({four.y, four.z, four.w, four.x + depth}, depth - 1);
  return {next.x + folded(next, depth - 2).y, next.y, next.z, next.w};
}
__device__ inline unsigned product_or_one(unsigned a, unsigned b) { return __builtin_mul_overflow(a, b, &a) ? 1 : a; }
__device__ inline unsigned plus_row(unsigned number) { return number + threadIdx.y + blockIdx.x; }
__device__ unsigned (*ways[2])(unsigned) = {
    plus_row, [](unsigned number) { return digits(number % 100); }};  // NOLINT(misc-definitions-in-headers)

__device__ inline void add_by_swaps(unsigned* total, unsigned value) {
  for (unsigned seen = *total, expected = ~seen; expected != seen;)
    seen = atomicCAS(total, expected = seen, seen + value);
}

/// The total follows the lock.
__device__ inline void add_under_lock(unsigned* lock, unsigned value) {
  while (atomicCAS(lock, 0U, 1U) != 0) continue;
  __threadfence();
  lock[1] += value;
  __threadfence();
  atomicExch(lock, 0U);
}

struct random_kernel {
  unsigned seed;
  void (*code)(data, unsigned, unsigned);
  unsigned axes;  ///< Of the block, that it tells apart.
};

inline random_kernel kernels[1000];
inline unsigned kernel_count = 0;

inline bool add(unsigned seed, void (*code)(data, unsigned, unsigned), unsigned axes) {
  kernels[kernel_count++] = {seed, code, axes};
  return true;
}

inline unsigned char* random_memory() {
  constexpr size_t size = size_t{1} << 32;
  constexpr size_t filled = 1 << 16;
  void* const mapped = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) abort();
  auto* const memory = static_cast<unsigned char*>(mapped);
  for (const size_t start : {size_t{0}, size - filled}) {
    for (size_t i = 0; i < filled; ++i) memory[start + i] = static_cast<unsigned char>(rand());
  }
  return memory;
}

/// Returns whether the split code ran.
inline bool run(const random_kernel& kernel, dim3 shape, unsigned u0, unsigned u1, outputs& to) {
  static const unsigned char* const memory = random_memory();
  bool split = false;
  to = {};
  const data given{reinterpret_cast<const unsigned*>(memory),
                   memory + 1,
                   reinterpret_cast<const unsigned long long*>(memory),
                   memory,
                   to.results,
                   to.own,
                   to.pairs,
                   to.reversed,
                   to.strided,
                   to.totals,
                   to.rows,
                   to.own_bytes,
                   to.of_lanes,
                   to.fours,
                   &split};
  kernel.code<<<3, shape, most_threads * sizeof(unsigned)>>>(given, u0, u1);
  if (cudaDeviceSynchronize() != cudaSuccess) printf("seed %u faults\n", kernel.seed), exit(1);
  return split;
}

/// In any order but the usual one, every thread is a fiber.
inline bool run_on_fibers(const random_kernel& kernel, dim3 shape, unsigned u0, unsigned u1, outputs& to) {
  const lockstep::detail::thread_order_scope order(lockstep::detail::thread_order::reversed);
  return run(kernel, shape, u0, u1, to);
}

int main() {  // NOLINT(misc-definitions-in-headers): each generated program includes this once.
  static outputs by_gangs;
  static outputs by_fibers;
  const dim3 shapes[] = {{32},     {96},    {256},   {7},    {40},       {100},
                         {16, 16}, {64, 2}, {20, 3}, {8, 8}, {32, 2, 2}, {5, 4, 3}};
  unsigned compared = 0;
  unsigned different = 0;
  for (const random_kernel* kernel = kernels; kernel != kernels + kernel_count; ++kernel) {
    srand(kernel->seed);
    bool was_split = false;
    for (unsigned turn = 0; turn < 3 * sizeof shapes / sizeof *shapes; ++turn) {
      const dim3 shape = shapes[turn / 3];
      const unsigned u0 = rand() % 300;
      const unsigned u1 = rand() % 70;
      if ((shape.z > 1 ? 3U : shape.y > 1 ? 2U : 1U) > kernel->axes || !run(*kernel, shape, u0, u1, by_gangs)) continue;
      was_split = true;
      if (!run_on_fibers(*kernel, shape, u0, u1, by_fibers) && memcmp(&by_gangs, &by_fibers, sizeof(outputs)) == 0)
        continue;
      printf("seed %u differs: block (%u, %u, %u), u0 %u, u1 %u\n", kernel->seed, shape.x, shape.y, shape.z, u0, u1);
      ++different;
      break;
    }
    compared += was_split ? 1 : 0;
  }
  printf("%u kernels, %u split and compared, %u different\n", kernel_count, compared, different);
  return different == 0 && compared == kernel_count ? 0 : 1;
}
