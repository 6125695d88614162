// Code that counts on the lanes of a warp running in step, and rejoining after a branch, with no __syncwarp.
#include <cooperative_groups.h>

#include "thread_cases.cuh"

namespace cg = cooperative_groups;

constexpr unsigned most_warps = 3;
constexpr unsigned cells_of_warp = 64;

__device__ unsigned lane() { return rank_in_block() % 32; }

/// The calling warp's cells, all zero.
__device__ unsigned* cleared(unsigned* cells) {
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  for (unsigned i = rank_in_block(); i < most_warps * cells_of_warp; i += threads) cells[i] = 0;
  __syncthreads();
  return cells + rank_in_block() / 32 * cells_of_warp;
}

__device__ unsigned* shared_cells() {
  __shared__ unsigned cells[most_warps * cells_of_warp];
  return cleared(cells);
}

__device__ unsigned cells_of_blocks[2][most_warps * cells_of_warp];
__device__ unsigned* global_cells() { return cleared(cells_of_blocks[blockIdx.x]); }

__device__ unsigned reduce(volatile unsigned* cells, unsigned value) {
  cells[lane()] = value;
#pragma unroll
  for (unsigned distance = 16; distance != 0; distance /= 2) cells[lane()] += cells[lane() + distance];
  return cells[0];
}

/// Fewer lanes take part in each turn.
__device__ unsigned scan(volatile unsigned* cells, unsigned value) {
  cells[lane()] = value;
#pragma unroll 1
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    if (lane() >= distance) cells[lane()] += cells[lane() - distance];
  }
  return cells[lane()];
}

// Which lanes are together in an unrolled loop is up to the compiler.
__device__ unsigned mix_in_turns(volatile unsigned* cells) {
#pragma unroll 1
  for (unsigned turn = 0; turn < 40; ++turn) {
    if (turn > lane()) break;
    if ((turn + lane()) % 3 == 0) continue;
    cells[lane()] = cells[lane() ^ 1] * 5 + cells[(lane() + 7) % 32] + turn + 1;
  }
  return cells[31 - lane()];
}

__device__ bits active_in_loops() {
  bits seen = 0;
#pragma unroll 1
  for (unsigned outer = 0; outer < lane() % 4; ++outer) {
#pragma unroll 1
    for (unsigned inner = 0; inner < (lane() + outer) % 5; ++inner) seen = digest(seen, __activemask());
    if (own_int(outer) % 2 == 0) seen = digest(seen, __activemask());
  }
  return digest(seen, __activemask());
}

__device__ __noinline__ void put(volatile unsigned* cell, unsigned value) { *cell = value; }
__device__ __noinline__ unsigned get(const volatile unsigned* cell) { return *cell; }
__device__ __noinline__ unsigned scan_by_calls(volatile unsigned* cells, unsigned value) {
  put(cells + lane(), value);
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    if (lane() >= distance) put(cells + lane(), get(cells + lane()) + get(cells + lane() - distance));
  }
  return get(cells + lane());
}

__device__ __noinline__ unsigned active_in_call() { return __activemask(); }

__device__ __noinline__ bits active_at_depths(unsigned depth) {
  const bits below = depth == 0 ? 0 : active_at_depths(depth - 1);
  return digest(below, __activemask());
}

__device__ unsigned (*chosen_scan)(volatile unsigned*, unsigned) = scan;

__device__ unsigned load_by_ptx(const unsigned* cell) {
  unsigned value;
  asm volatile("ld.volatile.u32 %0, [%1];" : "=r"(value) : "l"(cell));
  return value;
}

__device__ void store_by_ptx(unsigned* cell, unsigned value) {
  asm volatile("st.volatile.u32 [%0], %1;" : : "l"(cell), "r"(value));
}

void sums_and_scans() {
  for (const dim3 block : {dim3(96), dim3(44), dim3(12, 3, 2)}) {
    printf("blocks of (%u, %u, %u)\n", block.x, block.y, block.z);
    THREAD_CASE("a sum and a scan, in shared and global memory", block, {
      const unsigned sum = reduce(shared_cells(), own_int());
      return digest(sum, scan(global_cells(), own_int()));
    });
  }
  THREAD_CASE("through calls", 44, { return scan_by_calls(shared_cells(), own_int()); });
  THREAD_CASE("through a pointer to a function", 44, { return chosen_scan(shared_cells(), own_int()); });
  THREAD_CASE("after some lanes have returned", 64, {
    unsigned* const cells = shared_cells();
    if (lane() % 5 == 0) return 0;
    return reduce(cells, own_int());
  });
  THREAD_CASE("many times in half a warp, with fences", 32, {
    volatile unsigned* const cells = shared_cells();
    unsigned total = own_int();
    for (unsigned turn = 0; lane() < 16 && turn < 20000; ++turn) {
      total += reduce(cells, total) / 8;
      __threadfence_block();
    }
    return digest(total, +cells[lane() % 16]);
  });
  THREAD_CASE("by PTX", 64, {
    unsigned* const own = global_cells() + 16 + lane();
    store_by_ptx(own, own_int());
    for (int distance = 1; distance < 32; distance *= 2)
      store_by_ptx(own, load_by_ptx(own) + load_by_ptx(own - distance));
    return load_by_ptx(own);
  });
}

void broadcasts() {
  THREAD_CASE("from each lane in turn", 64, {
    volatile unsigned* const cell = shared_cells();
    bits seen = 0;
    for (unsigned from = 0; from < blockDim.x / 2; ++from) {
      if (lane() == from * 7 % 32) *cell = own_int();
      seen = seen * 3 + *cell;
    }
    return seen;
  });
  THREAD_CASE("from nested branches", 64, {
    volatile unsigned* const cells = shared_cells();
    unsigned seen = 0;
    if (lane() % 2 == 1) {
      if (lane() == 29) cells[0] = own_int();
      seen = cells[0];
      if (lane() == 5) cells[1] = seen + 1;
    } else if (lane() == 30) {
      cells[2] = own_int();
    }
    return digest(seen, +cells[1], +cells[2]);
  });
  THREAD_CASE("from a loop with break and continue", 64, { return mix_in_turns(shared_cells()); });
  THREAD_CASE("from one lane's long loop", 32, {
    volatile unsigned* const cells = shared_cells();
    if (lane() == 31) {
      for (unsigned turn = 0; turn < 100000; ++turn) cells[turn % 4] += turn;
    }
    return cells[lane() % 4];
  });
  THREAD_CASE("from atomics", 64, {
    unsigned* const cells = shared_cells();
    for (unsigned turn = 0; turn < lane() % 4; ++turn) atomicAdd(cells + turn, own_int());
    atomicInc(cells + 3, 100);
    return static_cast<volatile unsigned*>(cells)[lane() % 4];
  });
  THREAD_CASE("between plain and volatile accesses", 64, {
    unsigned* const plain = shared_cells();
    volatile unsigned* const cells = plain;
    plain[lane()] = own_int();
    cells[32 + lane()] = cells[31 - lane()] + 1;
    return plain[32 + (lane() + 5) % 32];
  });
}

void active_lanes() {
  for (const dim3 block : {dim3(44), dim3(8, 5)}) {
    THREAD_CASE("in and after branches", block, {
      bits seen = __activemask();
      if (lane() % 2 == 1) {
        if (lane() % 3 == 0) seen = digest(seen, __activemask());
        seen = digest(seen, __activemask());
      }
      return digest(seen, __activemask());
    });
  }
  THREAD_CASE("in and after nested loops", 64, { return active_in_loops(); });
  THREAD_CASE("after a warp call in a branch", 64, {
    unsigned value = own_int();
    if (lane() % 2 == 1) value += __shfl_sync(0xaaaaaaaa, value, 1);
    return digest(value, __activemask());
  });
  THREAD_CASE("in calls from two places, and in recursion", 64, {
    const unsigned first = lane() < 10 ? active_in_call() : 0;
    const unsigned second = active_in_call();
    return digest(first, second, active_at_depths(lane() % 4));
  });
  THREAD_CASE("with aggregated atomics", 64, {
    unsigned* const counter = global_cells();
    bits seen = 0;
    for (unsigned turn = 0; turn < 4; ++turn) {
      if (own_int(turn) % 3 != 0) continue;
      const cg::coalesced_group group = cg::coalesced_threads();
      unsigned first = 0;
      if (group.thread_rank() == 0) first = atomicAdd(counter, group.size());
      seen = digest(seen, group.shfl(first, 0) + group.thread_rank());
    }
    return digest(seen, __activemask());
  });
}

// Lanes do not wait to rejoin one that spins, since it may be waiting for them.
void waits() {
  THREAD_CASE("a lock among the lanes", 64, {
    unsigned* const lock = shared_cells();
    volatile unsigned* const total = lock + 1;
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    *total = *total + own_int();
    __threadfence_block();
    atomicExch(lock, 0);
    __syncthreads();
    return *total;
  });
  THREAD_CASE("each lane waits for the next", 32, {
    volatile unsigned* const cells = shared_cells();
    if (lane() != 31) {
      while (cells[lane() + 1] == 0) {
      }
    }
    cells[lane()] = cells[lane() + 1] + 1;
    return cells[lane()];
  });
  THREAD_CASE("two loops wait for a later lane", 32, {
    volatile unsigned* const cells = shared_cells();
    while (lane() < 8 && get(cells) == 0) atomicAdd(const_cast<unsigned*>(cells + 2), 1);
    while (lane() >= 8 && lane() < 16 && __any_sync(0xff00, cells[1] == 0)) __nanosleep(20);
    if (lane() == 31) cells[1] = 5;
    if (lane() == 8) cells[0] = cells[1] + 1;
    return cells[lane() < 8 ? 0 : 3];
  });
  THREAD_CASE("a warp polls for a later one, and stays in step", 96, {
    volatile unsigned* const cells = shared_cells();
    if (threadIdx.x < 64) {
      while (cells[2 * cells_of_warp - 1] == 0) {
      }
    }
    const unsigned total = scan(cells, own_int());
    cells[cells_of_warp - 1] = 1;
    return total;
  });
}

int main() {
  sums_and_scans();
  broadcasts();
  active_lanes();
  waits();
}
