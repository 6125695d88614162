// Random kernels of reads, writes and waits, each held to a plain model: a vector clock for every thread, and every
// pair of accesses compared. Usage: LOCKSTEP_SPLIT=always random_races [FIRST-SEED COUNT]
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include <lockstep/checker.hpp>

#include "cases.cuh"

constexpr unsigned blocks = 2, threads = 96, rounds = 6, data_bytes = 4096;

enum class deed : unsigned char { none, read, write, add };
enum class wait : unsigned char { none, block, warp, shuffle };

/// The waits that a kernel has decide how the checker runs it, and how it keeps a word's readers.
enum class style { on_fibers, some_lanes, whole_warps, narrow_rows };

/// In each round a thread touches some bytes, and then waits.
struct plan {
  deed deeds[rounds][blocks * threads];
  unsigned targets[rounds][blocks * threads];
  unsigned sizes[rounds];
  wait waits[rounds];
  unsigned masks[rounds];
};

template <class T>
__device__ unsigned touch(deed what, char* target, unsigned value) {
  if (what == deed::write) *reinterpret_cast<T*>(target) = static_cast<T>(value);
  if (what != deed::read) return 0;
  const T found = *reinterpret_cast<T*>(target);
  return static_cast<unsigned>(found ^ found >> (4 * sizeof found));
}

template <style Style>
__global__ void follow(const plan* steps, char* data, unsigned* sums, bool* is_split) {
  const unsigned rank = threadIdx.x + blockDim.x * threadIdx.y;
  const unsigned own = blockIdx.x * threads + rank;
  if (own == 0) *is_split = lockstep::detail::cpu::lockstep_device_is_split() != 0;
  unsigned sum = 0;
  for (unsigned round = 0; round < rounds; ++round) {
    char* const target = data + steps->targets[round][own];
    const deed what = steps->deeds[round][own];
    const unsigned size = steps->sizes[round], value = 1 + own * rounds + round;
    if (size == 1) sum += touch<unsigned char>(what, target, value);
    if (size == 4) sum += touch<unsigned>(what, target, value);
    if (size == 8) sum += touch<unsigned long long>(what, target, value);
    if (what == deed::add) atomicAdd(reinterpret_cast<unsigned*>(target), 1);
    const wait how = steps->waits[round];
    const unsigned mask = steps->masks[round], lane_bit = 1U << rank % 32;
    if (how == wait::block) __syncthreads();
    if (Style == style::on_fibers && how == wait::warp && (mask & lane_bit) != 0) __syncwarp(mask);
    if (Style == style::some_lanes && how == wait::warp) __syncwarp((mask & lane_bit) != 0 ? mask : lane_bit);
    if (Style == style::whole_warps && how == wait::warp) __syncwarp();
    if (Style <= style::some_lanes && how == wait::shuffle) sums[own] += __shfl_xor_sync(~0U, own, 1);
  }
  sums[own] = sum;
}

/// Readers are many and writers few, and most are of one warp.
void draw_few(plan& steps, unsigned round, deed common, std::mt19937& random) {
  const unsigned target = random() % 3 * 4;
  steps.sizes[round] = 4;
  for (unsigned count = common == deed::write ? 1 : random() % 8; count != 0; --count) {
    const auto who = random() % (random() % 24 == 0 ? blocks * threads : random() % 6 == 0 ? threads : 6);
    steps.deeds[round][who] = common;
    steps.targets[round][who] = target;
  }
}

/// Neighbouring threads touch their own elements, or the next ones, or share some.
void draw_neighbours(plan& steps, unsigned round, deed common, unsigned usual_size, std::mt19937& random) {
  const unsigned size = steps.sizes[round] = common == deed::add ? 4 : random() % 12 == 0 ? 1 : usual_size;
  const unsigned first = random() % 3 == 0 ? random() % 40 : 0;
  const unsigned count = std::array{1U, 5U, 16U, 32U, threads, blocks * threads}.at(random() % 6);
  const unsigned shift = random() % 5 == 0 ? std::array{1U, 32U, threads}.at(random() % 3) : 0;
  const unsigned sharers = common != deed::write && random() % 4 == 0 ? 2U << random() % 6 : 1;
  for (unsigned who = first; who < std::min(first + count, blocks * threads); ++who) {
    steps.deeds[round][who] = common;
    steps.targets[round][who] = (who / sharers * sharers + shift) * size;
  }
}

/// About half of the plans have no race.
void draw(plan& steps, style kernel, unsigned seed) {
  std::mt19937 random(seed);
  steps = {};
  const bool has_few = random() % 2 == 0;
  const unsigned size = std::array{1U, 4U, 4U, 8U}.at(random() % 4);
  for (unsigned round = 0; round < rounds; ++round) {
    steps.waits[round] = random() % 3 == 0 ? wait::warp : static_cast<wait>(random() % 4);
    if (kernel == style::narrow_rows && steps.waits[round] == wait::warp) steps.waits[round] = wait::block;
    steps.masks[round] = random() % 2 == 0 || kernel == style::whole_warps ? ~0U : ~(1U << random() % 6);
    const deed common = random() % 4 == 0 ? deed::write : random() % 8 == 0 ? deed::add : deed::read;
    has_few ? draw_few(steps, round, common, random) : draw_neighbours(steps, round, common, size, random);
  }
}

bool has_race(const plan& steps) {
  struct access {
    unsigned who, round, target;
    deed what;
  };
  std::vector<access> earlier;
  // How many rounds of each other thread come before a thread's next access.
  std::vector<std::vector<unsigned>> known(blocks * threads, std::vector<unsigned>(blocks * threads));
  for (unsigned round = 0; round < rounds; ++round) {
    for (unsigned who = 0; who < blocks * threads; ++who) {
      const access own{who, round, steps.targets[round][who], steps.deeds[round][who]};
      const auto races = [&](const access& other) {
        const bool clash = other.what != own.what || own.what == deed::write;
        const bool overlaps =
            other.target < own.target + steps.sizes[round] && own.target < other.target + steps.sizes[other.round];
        return overlaps && clash && known[who][other.who] <= other.round;
      };
      if (own.what != deed::none && std::any_of(earlier.begin(), earlier.end(), races)) return true;
      if (own.what != deed::none) earlier.push_back(own);
      known[who][who] = round + 1;
    }
    const unsigned size = steps.waits[round] == wait::block ? threads : steps.waits[round] == wait::warp ? 32 : 1;
    const auto takes_part = [&](unsigned who) { return size != 32 || (steps.masks[round] >> who % 32 & 1) != 0; };
    for (unsigned first = 0; first < blocks * threads && size != 1; first += size) {
      std::vector<unsigned> all(blocks * threads);
      for (unsigned who = first; who < first + size; ++who) {
        for (unsigned other = 0; other < all.size() && takes_part(who); ++other)
          all[other] = std::max(all[other], known[who][other]);
      }
      for (unsigned who = first; who < first + size; ++who) {
        if (takes_part(who)) known[who] = all;
      }
    }
  }
  return false;
}

int main(int count, char** arguments) {
  const unsigned first = count == 3 ? std::atoi(arguments[1]) : 0;
  const unsigned plans = count == 3 ? std::atoi(arguments[2]) : 4000;
  plan* const on_device = zeros<plan>(1);
  char* data = nullptr;
  bool* is_split = nullptr;
  cudaMallocManaged(&is_split, sizeof *is_split);
  constexpr std::array kernels{follow<style::on_fibers>, follow<style::some_lanes>, follow<style::whole_warps>,
                               follow<style::narrow_rows>};
  unsigned* const sums = zeros<unsigned>(blocks * threads);
  unsigned racy = 0;
  unsigned wrong = 0;
  for (unsigned seed = first; seed < first + plans; ++seed) {
    plan steps;
    const auto kernel = static_cast<style>(seed % kernels.size());
    draw(steps, kernel, seed);
    if (seed == first || seed % 5 == 0) {  // Else it finds what the kernels before it have left.
      cudaFree(data);
      data = zeros<char>(data_bytes);
    }
    cudaMemcpy(on_device, &steps, sizeof steps, cudaMemcpyHostToDevice);
    const dim3 block = kernel == style::narrow_rows ? dim3(12, threads / 12) : dim3(threads);
    kernels.at(seed % kernels.size())<<<blocks, block>>>(on_device, data, sums, is_split);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    if (*is_split != (kernel != style::on_fibers)) {
      std::printf("seed %u: its kernel takes the wrong path\n", seed);
      return 1;
    }
    const bool is_racy = has_race(steps);
    racy += is_racy ? 1 : 0;
    if (lockstep::checker::take_reports().empty() != is_racy) continue;
    std::printf("seed %u: %s\n", seed, is_racy ? "a race is missed" : "a false report");
    ++wrong;
  }
  std::printf("%u plans, %u with a race, %u wrong\n", plans, racy, wrong);
  return wrong == 0 && racy > plans / 4 && racy < plans * 3 / 4 ? 0 : 1;
}
