// Seeds cuRAND's generators and moves them ahead. A step of xorwow or MRG32k3a is a linear map, so a jump is a product
// of that map's repeated squares.
#include <algorithm>
#include <array>
#include <bit>

#include <lockstep/cpu/curand/generators.hpp>

namespace lockstep::detail::cpu {
namespace {

/// Five words, as 160 coordinates modulo 2.
struct xorwow_space {
  static constexpr int dimension = 160;
  static constexpr int largest_jump = 67;
  using vector = std::array<unsigned, 5>;

  static vector stepped_unit(int axis) {
    curandStateXORWOW state{};
    state.v[axis / 32] = 1U << axis % 32;
    curand(&state);
    return std::to_array(state.v);
  }

  static void add_multiple(vector& sum, const vector& column, const vector& weights, int axis) {
    const unsigned mask = 0 - (weights[axis / 32] >> axis % 32 & 1);
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] ^= column[i] & mask;
  }
};

/// Both components side by side, each modulo its own prime.
struct mrg_space {
  static constexpr int dimension = 3;
  static constexpr int largest_jump = 127;
  using vector = std::array<unsigned, 6>;

  static vector of(const curandStateMRG32k3a& state) {
    return {state.s1[0], state.s1[1], state.s1[2], state.s2[0], state.s2[1], state.s2[2]};
  }

  static vector stepped_unit(int axis) {
    curandStateMRG32k3a state{};
    state.s1[axis] = state.s2[axis] = 1;
    mrg_next(&state);
    return of(state);
  }

  static void add_multiple(vector& sum, const vector& column, const vector& weights, int axis) {
    for (int i = 0; i < 3; ++i) {
      sum[i] = static_cast<unsigned>((sum[i] + 1ULL * column[i] * weights[axis]) % mrg_modulus1);
      sum[i + 3] = static_cast<unsigned>((sum[i + 3] + 1ULL * column[i + 3] * weights[axis + 3]) % mrg_modulus2);
    }
  }
};

template <class Space>
class jumps {
 public:
  using vector = typename Space::vector;

  /// The state `count * 2^log_stride` steps on. `log_stride` is at most `Space::largest_jump`.
  static vector ahead(vector state, unsigned long long count, int log_stride) {
    for (; count != 0; count &= count - 1) {
      static const jumps table;
      state = times(table.squares_[log_stride + std::countr_zero(count)], state);
    }
    return state;
  }

 private:
  using matrix = std::array<vector, Space::dimension>;

  jumps() {
    for (int axis = 0; axis < Space::dimension; ++axis) squares_[0][axis] = Space::stepped_unit(axis);
    for (std::size_t i = 1; i < squares_.size(); ++i) {
      const matrix& root = squares_[i - 1];
      std::ranges::transform(root, squares_[i].begin(), [&](const vector& column) { return times(root, column); });
    }
  }

  static vector times(const matrix& columns, const vector& weights) {
    vector sum{};
    for (int axis = 0; axis < Space::dimension; ++axis) Space::add_multiple(sum, columns[axis], weights, axis);
    return sum;
  }

  std::array<matrix, Space::largest_jump + 64> squares_;
};

void jump(curandStateXORWOW* state, unsigned long long count, int log_stride) {
  std::ranges::copy(jumps<xorwow_space>::ahead(std::to_array(state->v), count, log_stride), state->v);
}

void jump(curandStateMRG32k3a* state, unsigned long long count, int log_stride) {
  const mrg_space::vector words = jumps<mrg_space>::ahead(mrg_space::of(*state), count, log_stride);
  std::copy_n(words.begin(), 3, state->s1);
  std::copy_n(words.begin() + 3, 3, state->s2);
}

unsigned low_word(unsigned long long value) { return static_cast<unsigned>(value); }
unsigned high_word(unsigned long long value) { return static_cast<unsigned>(value >> 32); }

}  // namespace

void philox_advance(curandStatePhilox4_32_10* state, unsigned long long low, unsigned long long high) {
  using counter = __uint128_t;
  state->ctr = std::bit_cast<uint4>(std::bit_cast<counter>(state->ctr) + (counter{high} << 64 | low));
  uint4 text = state->ctr;
  for (unsigned round = 0; round < 10; ++round) {
    const unsigned long long left = 0xcd9e8d57ULL * text.z;
    const unsigned long long right = 0xd2511f53ULL * text.x;
    text = {high_word(left) ^ text.y ^ (state->key.x + round * 0x9e3779b9), low_word(left),
            high_word(right) ^ text.w ^ (state->key.y + round * 0xbb67ae85), low_word(right)};
  }
  state->output = text;
}

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

namespace cpu = lockstep::detail::cpu;

void skipahead(unsigned long long count, curandStateXORWOW* state) {
  cpu::jump(state, count, 0);
  state->d += cpu::xorwow_increment * cpu::low_word(count);
}

void skipahead(unsigned long long count, curandStateMRG32k3a* state) { cpu::jump(state, count, 0); }

void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
  const unsigned used = state->STATE + cpu::low_word(count % 4);
  state->STATE = used % 4;
  cpu::philox_advance(state, count / 4 + used / 4, 0);
}

void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) { cpu::jump(state, count, 67); }
void skipahead_sequence(unsigned long long count, curandStateMRG32k3a* state) { cpu::jump(state, count, 127); }
void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a* state) { cpu::jump(state, count, 76); }

void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10* state) {
  cpu::philox_advance(state, 0, count);
}

// The seed is mixed into the starting states that the generators' authors gave, with cuRAND's constants.
void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStateXORWOW* state) {
  const unsigned low = (cpu::low_word(seed) ^ 0xaad26b49) * 1099087573;
  const unsigned high = (cpu::high_word(seed) ^ 0xf7dcefdd) * 2591861531U;
  *state = {};
  state->d = 6615241 + low + high;
  std::ranges::copy(std::array{123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
                    state->v);
  skipahead_sequence(subsequence, state);
  skipahead(offset, state);
}

void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStateMRG32k3a* state) {
  const std::array factors{cpu::low_word(seed) ^ 0x55555555, cpu::high_word(seed) ^ 0xaaaaaaaa};
  const auto start = [&](int place, long long modulus) {
    return static_cast<unsigned>(12345LL * (seed == 0 ? 1 : factors[place % 2]) % modulus);
  };
  *state = {};
  for (int i = 0; i < 3; ++i) {
    state->s1[i] = start(i, cpu::mrg_modulus1);
    state->s2[i] = start(i + 3, cpu::mrg_modulus2);
  }
  skipahead_subsequence(subsequence, state);
  skipahead(offset, state);
}

void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStatePhilox4_32_10* state) {
  *state = {};
  state->key = {cpu::low_word(seed), cpu::high_word(seed)};
  state->STATE = cpu::low_word(offset % 4);
  cpu::philox_advance(state, offset / 4, subsequence);
}

}  // namespace lockstep_cpu
