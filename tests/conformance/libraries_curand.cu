// cuRAND in kernels and from the host. Bits and uniform numbers are hashed; normal ones are printed to a few digits.
#include <curand.h>
#include <curand_kernel.h>

#include <type_traits>

#include "report.cuh"

namespace {

using bits = unsigned long long;
constexpr int threads = 64;
constexpr int room = 40;

template <class State>
constexpr bool is_philox = std::is_same_v<State, curandStatePhilox4_32_10_t>;

/// Seeds, subsequences and offsets of every size, zero among them.
template <class State>
__global__ void draw_exact(bits* all) {
  const unsigned t = threadIdx.x;
  bits* out = all + t * room;
  const auto put = [&](auto... values) { ((*out++ = __double_as_longlong(values)), ...); };
  State state;
  curand_init(t % 5 == 0 ? t : mixed(t), t % 3 == 0 ? t : mixed(t + 100) >> 13 >> t % 50, mixed(t + 200) >> t, &state);
  for (int i = 0; i < 3; ++i) {
    put(curand(&state));
    put(curand_uniform(&state));
    put(curand_uniform_double(&state));
  }
  skipahead(mixed(t + 300) >> t, &state);
  put(curand(&state));
  skipahead_sequence(mixed(t + 400) >> t, &state);
  put(curand(&state));
  if constexpr (std::is_same_v<State, curandStateMRG32k3a>) skipahead_subsequence(t, &state);
  if constexpr (is_philox<State>) {
    const uint4 words = curand4(&state);
    const float4 floats = curand_uniform4(&state);
    const double2 doubles = curand_uniform2_double(&state);
    const auto more = curand_uniform4_double(&state);
    put(words.x, words.y, words.z, words.w, floats.x, floats.y, floats.z, floats.w, doubles.x, doubles.y);
    put(more.x, more.y, more.z, more.w);
  }
  put(curand(&state));
}

/// The order of the calls uses a spare number, and drops one of the other kind.
template <class State>
__global__ void draw_normal(double* out) {
  const auto put = [&](auto... values) { ((*out++ = values), ...); };
  const auto two = [&](auto pair) { put(pair.x, pair.y); };
  const auto four = [&](auto all) { put(all.x, all.y, all.z, all.w); };
  State state;
  curand_init(7, 3, 1, &state);
  for (int i = 0; i < 3; ++i) put(curand_normal(&state));
  for (int i = 0; i < 3; ++i) put(curand_normal_double(&state));
  for (int i = 0; i < 2; ++i) put(curand_log_normal(&state, 1, 0.25F));
  for (int i = 0; i < 2; ++i) put(curand_log_normal_double(&state, 1, 0.25));
  two(curand_normal2(&state));
  two(curand_normal2_double(&state));
  two(curand_log_normal2(&state, 0, 0.5F));
  two(curand_log_normal2_double(&state, 0, 0.5));
  if constexpr (is_philox<State>) {
    four(curand_normal4(&state));
    four(curand_normal4_double(&state));
    four(curand_log_normal4(&state, 0, 0.5F));
    four(curand_log_normal4_double(&state, 0, 0.5));
  }
  put(curand(&state));
}

template <class T>
void print_rounded(const char* name, const results<T>& values) {
  printf("%s:", name);
  for (const T value : values.read()) printf(" %.3f", value);
  printf("\n");
}

template <class State>
void in_kernels() {
  printf("state of %zu bytes, aligned to %zu\n", sizeof(State), alignof(State));
  const results<bits> exact(threads * room);
  draw_exact<State><<<1, threads>>>(exact.data());
  exact.print_hash("exact");
  const results<double> normal(is_philox<State> ? 35 : 19);
  draw_normal<State><<<1, 1>>>(normal.data());
  print_rounded("normal", normal);
}

/// Each call carries on from the last. The long ones go round all of the GPU's subsequences.
void from_host(curandRngType_t type) {
  const auto check = [](curandStatus_t status) {
    if (status != CURAND_STATUS_SUCCESS) printf("status %d\n", status);
  };
  curandGenerator_t generator = nullptr;
  check(curandCreateGenerator(&generator, type));
  for (const bits offset : {0ULL, 5ULL, 12345678901ULL}) {
    if (offset != 0) check(curandSetPseudoRandomGeneratorSeed(generator, mixed(offset)));
    if (offset != 0) check(curandSetGeneratorOffset(generator, offset));
    for (const size_t count : {3, 270001}) {
      const results<unsigned> words(count);
      const results<bits> doubles(count);
      check(curandGenerate(generator, words.data(), count));
      words.print_hash("words");
      check(curandGenerateUniformDouble(generator, reinterpret_cast<double*>(doubles.data()), count));
      doubles.print_hash("doubles");
      check(curandGenerateUniform(generator, reinterpret_cast<float*>(words.data()), count));
      words.print_hash("floats");
    }
    const results<float> floats(4);
    const results<double> doubles(4);
    check(curandGenerateNormal(generator, floats.data(), 4, 1, 2));
    print_rounded("normal floats", floats);
    check(curandGenerateNormalDouble(generator, doubles.data(), 4, 1, 2));
    print_rounded("normal doubles", doubles);
    check(curandGenerateLogNormal(generator, floats.data(), 4, 0, 0.5F));
    print_rounded("log-normal floats", floats);
    check(curandGenerateLogNormalDouble(generator, doubles.data(), 4, 0, 0.5));
    print_rounded("log-normal doubles", doubles);
  }
  const results<unsigned> words(3);
  VALUE(curandGenerateNormal(generator, reinterpret_cast<float*>(words.data()), 3, 0, 1));
  const auto show_next = [&](const char* after, curandStatus_t status) {
    check(status);
    check(curandGenerate(generator, words.data(), 3));
    words.print(after);
  };
  show_next("seed", curandSetPseudoRandomGeneratorSeed(generator, 1));
  show_next("offset", curandSetGeneratorOffset(generator, 0));
  show_next("stream", curandSetStream(generator, nullptr));
  show_next("ordering", curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_BEST));
  show_next("seeds", curandGenerateSeeds(generator));
  check(curandDestroyGenerator(generator));
}

}  // namespace

int main() {
  in_kernels<curandState>();
  from_host(CURAND_RNG_PSEUDO_DEFAULT);
  in_kernels<curandStateMRG32k3a>();
  from_host(CURAND_RNG_PSEUDO_MRG32K3A);
  in_kernels<curandStatePhilox4_32_10_t>();
  from_host(CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandGenerator_t generator = nullptr;
  VALUE(curandCreateGenerator(&generator, static_cast<curandRngType_t>(7)));
  VALUE(curandGenerateSeeds(nullptr));
}
