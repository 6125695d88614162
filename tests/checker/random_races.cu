// Random kernels of reads, writes and waits, each held to a plain model: a vector clock for every thread, and every
// pair of accesses compared. Usage: random_races [FIRST-SEED COUNT]
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include <lockstep/checker.hpp>

#include "cases.cuh"

constexpr unsigned blocks = 2, threads = 96, rounds = 6, words = 3;

enum class deed : unsigned char { none, read, write, add };
enum class wait : unsigned char { none, block, warp, shuffle };

/// In each round a thread touches a word, and then waits.
struct plan {
  deed deeds[rounds][blocks * threads];
  unsigned char targets[rounds][blocks * threads];
  wait waits[rounds];
  unsigned masks[rounds];
};

__global__ void follow(const plan* steps, unsigned* data, unsigned* sums) {
  const unsigned own = blockIdx.x * threads + threadIdx.x;
  unsigned sum = 0;
  for (unsigned round = 0; round < rounds; ++round) {
    unsigned* const word = data + steps->targets[round][own];
    const deed what = steps->deeds[round][own];
    if (what == deed::read) sum += *word;
    if (what == deed::write) *word = 1 + own * rounds + round;
    if (what == deed::add) atomicAdd(word, 1);
    const unsigned mask = steps->masks[round];
    if (steps->waits[round] == wait::block) __syncthreads();
    if (steps->waits[round] == wait::warp && (mask >> own % 32 & 1) != 0) __syncwarp(mask);
    if (steps->waits[round] == wait::shuffle) sums[own] += __shfl_xor_sync(~0U, own, 1);
  }
  sums[own] = sum;
}

/// Readers are many and writers few, and most are of one warp, so that about half of the plans have no race.
void draw(plan& steps, unsigned seed) {
  std::mt19937 random(seed);
  steps = {};
  const auto anyone = [&] {
    return random() % (random() % 24 == 0 ? blocks * threads : random() % 6 == 0 ? threads : 6);
  };
  for (unsigned round = 0; round < rounds; ++round) {
    steps.waits[round] = random() % 2 == 0 ? wait::warp : static_cast<wait>(random() % 4);
    steps.masks[round] = random() % 2 == 0 ? ~0U : ~(1U << random() % 6);
    const deed common = random() % 4 == 0 ? deed::write : random() % 8 == 0 ? deed::add : deed::read;
    const auto target = static_cast<unsigned char>(random() % words);
    for (unsigned count = common == deed::write ? 1 : random() % 8; count != 0; --count) {
      const auto who = anyone();
      steps.deeds[round][who] = common;
      steps.targets[round][who] = target;
    }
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
        return other.target == own.target && clash && known[who][other.who] <= other.round;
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
  const unsigned plans = count == 3 ? std::atoi(arguments[2]) : 1000;
  plan* const on_device = zeros<plan>(1);
  unsigned* const data = zeros<unsigned>(words);
  unsigned* const sums = zeros<unsigned>(blocks * threads);
  unsigned racy = 0;
  unsigned wrong = 0;
  for (unsigned seed = first; seed < first + plans; ++seed) {
    plan steps;
    draw(steps, seed);
    cudaMemcpy(on_device, &steps, sizeof steps, cudaMemcpyHostToDevice);
    follow<<<blocks, threads>>>(on_device, data, sums);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    const bool is_racy = has_race(steps);
    racy += is_racy ? 1 : 0;
    if (lockstep::checker::take_reports().empty() != is_racy) continue;
    std::printf("seed %u: %s\n", seed, is_racy ? "a race is missed" : "a false report");
    ++wrong;
  }
  std::printf("%u plans, %u with a race, %u wrong\n", plans, racy, wrong);
  return wrong == 0 && racy > plans / 4 && racy < plans * 3 / 4 ? 0 : 1;
}
