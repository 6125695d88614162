// A GPU fills an array from many subsequences, one for each of its threads. These generators visit them in that order.
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>
#include <variant>
#include <vector>

#include <lockstep/cpu/api/stream.h>
#include <lockstep/cpu/curand/host_api.h>
#include <lockstep/cpu/curand/distributions.hpp>

#include "api/handle_table.hpp"
#include "api/status.hpp"

namespace lockstep::detail::cpu {
namespace {

// Each order has `start`, and `fill`, which adds the turns that it finishes to `offset`.

/// The subsequences take turns to give one draw: a number, or a pair of normal ones.
template <class State, unsigned Subsequences>
class taking_turns {
 public:
  void start(unsigned long long seed, unsigned long long offset) {
    State state;
    curand_init(seed, 0, offset / Subsequences, &state);
    states_.resize(Subsequences);
    for (size_t i = 0; i < Subsequences; ++i) {
      states_[i] = state;
      if (i < offset % Subsequences) skipahead(1, &states_[i]);
      if constexpr (std::is_same_v<State, curandStateXORWOW>) {
        skipahead_sequence(1, &state);
      } else {
        skipahead_subsequence(1, &state);
      }
    }
  }

  template <class T, class Draw>
  curandStatus_t fill(T* out, size_t count, unsigned long long& offset, Draw draw) {
    if (count % std::tuple_size_v<decltype(draw(states_.data()))> != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    for (const T* end = out + count; out != end; ++offset) {
      for (const T value : draw(&states_[offset % Subsequences])) *out++ = value;
    }
    return CURAND_STATUS_SUCCESS;
  }

 private:
  std::vector<State> states_;
};

/// Each subsequence gives four numbers in its turn. A turn that a call leaves unfinished is drawn again by the next,
/// which skips the start of it. As on a GPU, `start` takes the offset for a count of numbers, not of turns.
class philox_fours {
 public:
  void start(unsigned long long seed, unsigned long long offset) {
    place_ = offset;
    states_.resize(subsequences);
    for (size_t i = 0; i < subsequences; ++i) {
      const unsigned long long turns = place_ / 4 / subsequences + (i < place_ / 4 % subsequences ? 1 : 0);
      curand_init(seed, i, 4 * turns, &states_[i]);
    }
  }

  template <class T, class Draw>
  curandStatus_t fill(T* out, size_t count, unsigned long long& offset, Draw draw) {
    for (const T* end = out + count; out != end;) {
      curandStatePhilox4_32_10& kept = states_[place_ / 4 % subsequences];
      curandStatePhilox4_32_10 state = kept;
      std::array<T, 4> four;
      for (auto next = four.begin(); next != four.end();) {
        for (const T value : draw(&state)) *next++ = value;
      }
      do *out++ = four[place_++ % 4];
      while (out != end && place_ % 4 != 0);
      if (place_ % 4 != 0) break;
      kept = state;
      ++offset;
    }
    return CURAND_STATUS_SUCCESS;
  }

 private:
  static constexpr size_t subsequences = 65536;
  std::vector<curandStatePhilox4_32_10> states_;
  unsigned long long place_ = 0;
};

struct generator {
  std::variant<taking_turns<curandStateXORWOW, 4096>, taking_turns<curandStateMRG32k3a, 81920>, philox_fours> source;
  bool on_device;
  cudaStream_t stream = nullptr;
  unsigned long long seed = 0;
  unsigned long long offset = 0;  ///< Grows with use. As on a GPU, a new seed does not take it back.
  bool started = false;

  /// Fails if a kernel has faulted.
  curandStatus_t start() {
    if (on_device && device_status() != cudaSuccess) return CURAND_STATUS_PREEXISTING_FAILURE;
    if (!started) std::visit([&](auto& chosen) { chosen.start(seed, offset); }, source);
    started = true;
    return CURAND_STATUS_SUCCESS;
  }
};

handle_table<generator>& generators() { return handle_table<generator>::instance(); }

/// The table is not locked meanwhile: as on a GPU, threads may use different generators at once, but not the same one.
template <class Action>
curandStatus_t with_generator(curandGenerator_t handle, Action action) {
  auto* const found = reinterpret_cast<generator*>(handle);
  return generators().check(found) == cudaSuccess ? action(*found) : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t create(curandGenerator_t* handle, curandRngType_t type, bool on_device) {
  if (handle == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
  generator made{{}, on_device};
  if (type == CURAND_RNG_PSEUDO_MRG32K3A) {
    made.source.emplace<1>();
  } else if (type == CURAND_RNG_PSEUDO_PHILOX4_32_10) {
    made.source.emplace<2>();
  } else if (type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW) {
    if (type >= CURAND_RNG_PSEUDO_MTGP32 && type <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64)
      std::fputs("lockstep: cuRAND's Sobol and Mersenne generators are not supported on the CPU\n", stderr);
    return CURAND_STATUS_TYPE_ERROR;
  }
  *handle = reinterpret_cast<curandGenerator_t>(generators().add(std::move(made)));
  return CURAND_STATUS_SUCCESS;
}

/// `draw` takes a state of any kind, and returns an array of numbers.
template <class T, class Draw>
curandStatus_t generate(curandGenerator_t handle, T* out, size_t count, Draw draw) {
  return with_generator(handle, [&](generator& found) {
    const curandStatus_t status = found.start();
    if (status != CURAND_STATUS_SUCCESS) return status;
    if (found.on_device && cudaStreamSynchronize(found.stream) != cudaSuccess) return CURAND_STATUS_LAUNCH_FAILURE;
    return std::visit([&](auto& source) { return source.fill(out, count, found.offset, draw); }, found.source);
  });
}

template <class T>
curandStatus_t generate_normal(curandGenerator_t handle, T* out, size_t count, T mean, T deviation, bool logarithmic) {
  return generate(handle, out, count, [=](auto* state) {
    const auto scaled = [&](auto pair) {
      const std::array<T, 2> normal{mean + deviation * pair.x, mean + deviation * pair.y};
      return logarithmic ? std::array{std::exp(normal[0]), std::exp(normal[1])} : normal;
    };
    if constexpr (std::is_same_v<T, float>) {
      return scaled(normal_floats(state));
    } else {
      return scaled(normal_doubles(state));
    }
  });
}

}  // namespace
}  // namespace lockstep::detail::cpu

namespace cpu = lockstep::detail::cpu;

extern "C" {

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return cpu::create(generator, type, true);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return cpu::create(generator, type, false);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  const bool removed = cpu::generators().remove(reinterpret_cast<cpu::generator*>(generator)) == cudaSuccess;
  return removed ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t curandGetVersion(int* version) {
  return cpu::answer(version, CURAND_VERSION) == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_OUT_OF_RANGE;
}

curandStatus_t curandGetProperty(libraryPropertyType property, int* value) {
  constexpr std::array parts{CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
  const bool answered =
      static_cast<size_t>(property) < parts.size() && cpu::answer(value, parts[property]) == cudaSuccess;
  return answered ? CURAND_STATUS_SUCCESS : CURAND_STATUS_OUT_OF_RANGE;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return cpu::with_generator(generator, [&](cpu::generator& found) {
    found.stream = stream;
    return CURAND_STATUS_SUCCESS;
  });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
  return cpu::with_generator(generator, [&](cpu::generator& found) {
    if (std::exchange(found.seed, seed) != seed) found.started = false;
    return CURAND_STATUS_SUCCESS;
  });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return cpu::with_generator(generator, [&](cpu::generator& found) {
    found.offset = offset;
    found.started = false;
    return CURAND_STATUS_SUCCESS;
  });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  return cpu::with_generator(generator, [&](cpu::generator& found) {
    if (ordering != CURAND_ORDERING_PSEUDO_DEFAULT && ordering != CURAND_ORDERING_PSEUDO_BEST) {
      std::fputs("lockstep: cuRAND's other orderings are not supported on the CPU\n", stderr);
      return CURAND_STATUS_OUT_OF_RANGE;
    }
    found.started = false;
    return CURAND_STATUS_SUCCESS;
  });
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return cpu::with_generator(generator, [](cpu::generator& found) {
    found.started = false;
    return found.start();
  });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* out, size_t count) {
  return cpu::generate(generator, out, count, [](auto* state) { return std::array{curand(state)}; });
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out, size_t count) {
  return cpu::generate(generator, out, count, [](auto* state) { return std::array{cpu::uniform_float(state)}; });
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* out, size_t count) {
  return cpu::generate(generator, out, count, [](auto* state) { return std::array{cpu::uniform_double(state)}; });
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t count, float mean,
                                    float deviation) {
  return cpu::generate_normal(generator, out, count, mean, deviation, false);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* out, size_t count, double mean,
                                          double deviation) {
  return cpu::generate_normal(generator, out, count, mean, deviation, false);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* out, size_t count, float mean,
                                       float deviation) {
  return cpu::generate_normal(generator, out, count, mean, deviation, true);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* out, size_t count, double mean,
                                             double deviation) {
  return cpu::generate_normal(generator, out, count, mean, deviation, true);
}

}  // extern "C"
