// Shuffles, votes, matches and reductions, over types, widths, masks and ways of diverging.
#include <cstring>

#include "report.cuh"

using word = unsigned long long;
constexpr unsigned full = 0xffffffff;

__device__ unsigned rank() { return threadIdx.x + blockDim.x * threadIdx.y; }
__device__ unsigned lane() { return rank() % warpSize; }

template <class T>
__device__ void fold(word& hash, T value) {
  word bits = 0;
  memcpy(&bits, &value, sizeof value);
  hash = mixed(hash ^ bits);
}

template <class T>
__device__ T input(unsigned seed) {
  return static_cast<T>(static_cast<long long>(mixed(rank() + 1024 * seed) >> (sizeof(T) == 8 ? 0 : 33)));
}

enum shuffle_kind { by_index, up, down, butterfly };

template <class T>
__device__ auto shuffle(shuffle_kind kind, unsigned mask, T value, int argument, int width) -> decltype(+value) {
  switch (kind) {
    case by_index:
      return __shfl_sync(mask, value, argument, width);
    case up:
      return __shfl_up_sync(mask, value, argument, width);
    case down:
      return __shfl_down_sync(mask, value, argument, width);
    default:
      return __shfl_xor_sync(mask, value, argument, width);
  }
}

/// Every width, with arguments that are negative, past the warp, and different in each lane.
template <class T>
__global__ void all_shuffles(word* out, shuffle_kind kind) {
  word hash = 0;
  for (int width = 1; width <= 32; width *= 2) {
    for (int argument = -35; argument <= 70; ++argument) fold(hash, shuffle(kind, full, input<T>(0), argument, width));
    for (unsigned seed = 0; seed < 8; ++seed)
      fold(hash, shuffle(kind, full, input<T>(1), input<int>(seed) - (1 << 30), width));
  }
  out[rank()] = hash;
}

__device__ unsigned next_lane_in(unsigned mask) {
  unsigned other = (lane() + 1) % 32;
  while ((mask >> other & 1) == 0) other = (other + 1) % 32;
  return other;
}

enum family { shuffles, votes, matches, reductions };

template <class T>
__device__ void match(word& hash, unsigned mask, T value) {
  int same = -1;
  fold(hash, __match_any_sync(mask, value));
  fold(hash, __match_all_sync(mask, value, &same));
  fold(hash, same);
}

/// The lanes of `mask` call this together.
__device__ void collectives(word& hash, family which, unsigned mask, unsigned seed) {
  const int few = input<int>(seed) % static_cast<int>(seed % 3 + 1) - static_cast<int>(seed % 2);
  if (which == shuffles) {
    fold(hash, __shfl_sync(mask, input<int>(seed), next_lane_in(mask)));
    fold(hash, __shfl_xor_sync(mask, input<double>(seed), lane() ^ next_lane_in(mask)));
    __syncwarp(mask);
  } else if (which == votes) {
    fold(hash, __ballot_sync(mask, few));
    fold(hash, __any_sync(mask, few));
    fold(hash, __all_sync(mask, few));
    fold(hash, __uni_sync(mask, few));
  } else if (which == matches) {
    match(hash, mask, few);
    match(hash, mask, static_cast<word>(few) << 40);
    match(hash, mask, few == 0 ? -0.0F : few == 1 ? 0.0F : __builtin_nanf(""));
    match(hash, mask, few * 0.1);
  } else {
    const auto bits = static_cast<unsigned>(mixed(rank() + 1024 * seed));
    fold(hash, __reduce_add_sync(mask, bits));
    fold(hash, __reduce_min_sync(mask, bits));
    fold(hash, __reduce_max_sync(mask, bits));
    fold(hash, __reduce_add_sync(mask, static_cast<int>(bits)));
    fold(hash, __reduce_min_sync(mask, static_cast<int>(bits)));
    fold(hash, __reduce_max_sync(mask, static_cast<int>(bits)));
    fold(hash, __reduce_and_sync(mask, bits | input<unsigned>(7) | input<unsigned>(8)));
    fold(hash, __reduce_or_sync(mask, bits & input<unsigned>(7) & input<unsigned>(8)));
    fold(hash, __reduce_xor_sync(mask, bits));
  }
}

/// The lanes that exist in the caller's warp.
__device__ unsigned present() {
  const unsigned count = blockDim.x * blockDim.y - (rank() - lane());
  return count >= 32 ? full : (1U << count) - 1;
}

__global__ void whole_warps(word* out, family which) {
  for (unsigned seed = 0; seed < 12; ++seed) collectives(out[rank()], which, present(), seed);
}

/// The two sides of a branch make different numbers of calls.
__global__ void divergent(word* out, family which) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const unsigned side = seed < 4 ? 1U << 10 * seed : static_cast<unsigned>(mixed(seed));
    if ((side >> lane() & 1) != 0) {
      collectives(out[rank()], which, side & present(), seed);
    } else {
      for (unsigned turn = 0; turn < seed % 3; ++turn) collectives(out[rank()], which, ~side & present(), seed + turn);
    }
  }
}

__global__ void after_returns(word* out, family which) {
  constexpr unsigned staying = 0x7ff0f5a6;
  if ((staying >> lane() & 1) == 0) return;
  for (unsigned seed = 0; seed < 12; ++seed) collectives(out[rank()], which, staying & present(), seed);
}

/// A mask may name lanes that have returned or that never existed.
__global__ void full_mask_with_absent_lanes(word* out) {
  if (lane() % 4 == 0) return;
  int same = -1;
  word* const own = out + 7 * rank();
  own[0] = __ballot_sync(full, 1);
  own[1] = __all_sync(full, 1);
  own[2] = __match_any_sync(full, 5);
  own[3] = __match_all_sync(full, 5, &same);
  own[4] = same;
  own[5] = __reduce_add_sync(full, lane());
  own[6] = __shfl_sync(full, rank(), 1);
}

__global__ void calls_in_different_branches_meet(word* out) {
  if (lane() % 2 == 0) {
    out[rank()] = __shfl_xor_sync(full, rank() + 100, 1);
  } else {
    out[rank()] = 3 * __shfl_xor_sync(full, rank() + 200, 3);
  }
}

__global__ void exchange_through_shared_memory(word* out) {
  __shared__ word cells[96];
  word value = input<word>(0);
  for (unsigned step = 1; step < 32; step *= 2) {
    cells[rank()] = value;
    __syncwarp();
    value = value * 3 + cells[rank() ^ step];
    __syncwarp();
  }
  out[rank()] = value;
}

__global__ void active_lanes(word* out) {
  word* const own = out + 4 * rank();
  own[0] = __activemask();
  if (lane() % 3 == 0) own[1] = __activemask();
  __syncwarp(present());
  if (lane() < 2 || lane() > 20) return;
  own[2] = __activemask();
  own[3] = __ballot_sync(__activemask(), lane() % 2);
}

template <class T>
void shuffle_type(const char* type) {
  const char* const names[] = {"__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync"};
  for (const shuffle_kind kind : {by_index, up, down, butterfly}) {
    const results<word> out(64);
    all_shuffles<T><<<1, 64>>>(out.data(), kind);
    printf("%s ", type);
    out.print_hash(names[kind]);
  }
}

void run_families(const char* name, void (*kernel)(word*, family)) {
  const char* const names[] = {"shuffles", "votes", "matches", "reductions"};
  for (const dim3 shape : {dim3(64), dim3(5, 9), dim3(3)}) {
    for (const family which : {shuffles, votes, matches, reductions}) {
      const results<word> out(64);
      kernel<<<1, shape>>>(out.data(), which);
      printf("%s, %u x %u, ", name, shape.x, shape.y);
      out.print_hash(names[which]);
    }
  }
}

void run(const char* name, void (*kernel)(word*), unsigned threads) {
  const results<word> out(7 * threads);
  kernel<<<1, threads>>>(out.data());
  out.print_hash(name);
}

int main() {
  shuffle_type<short>("short");
  shuffle_type<unsigned char>("unsigned char");
  shuffle_type<int>("int");
  shuffle_type<unsigned>("unsigned");
  shuffle_type<long>("long");
  shuffle_type<unsigned long>("unsigned long");
  shuffle_type<long long>("long long");
  shuffle_type<unsigned long long>("unsigned long long");
  shuffle_type<float>("float");
  shuffle_type<double>("double");
  run_families("whole warps", whole_warps);
  run_families("divergent", divergent);
  run_families("after returns", after_returns);
  run("full mask with absent lanes", full_mask_with_absent_lanes, 43);
  run("calls in different branches meet", calls_in_different_branches_meet, 64);
  run("exchange through shared memory", exchange_through_shared_memory, 96);
  run("active lanes", active_lanes, 43);
}
