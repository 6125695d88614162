#include "cases.hpp"

#include <string>

namespace {

std::string hook_log;

template <class... Arguments>
void log_hook(const char* kernel, int from_first_hook, const Arguments&... /*arguments*/) {
  hook_log +=
      std::string(kernel) + '/' + std::to_string(from_first_hook) + '/' + std::to_string(sizeof...(Arguments)) + ' ';
}

}  // namespace

// As OpenFPM's own: the first declares what the second reads, which uses the arguments only on demand.
#define CHECK_SE_CLASS1_PRE [[maybe_unused]] const int from_first_hook = 7;
#define CHECK_SE_CLASS1_POST(kernel, ...) \
  if (logging) log_hook(kernel, from_first_hook __VA_OPT__(, ) __VA_ARGS__);

#undef NDEBUG
#include <lockstep/cudify.hpp>
#include <lockstep/kernel/buffer.hpp>

namespace cases {
namespace {

bool logging = false;

struct iterator {
  dim3 wthr;
  dim3 thr;
};

lockstep::buffer<int> zeros(std::size_t count) { return lockstep::buffer(numbers(count)); }

__device__ int number_of(dim3 block, dim3 thread) {
  return static_cast<int>(((block.y * gridDim.x + block.x) * blockDim.y + thread.y) * blockDim.x + thread.x);
}

/// Out of line, so that it reads the indices by itself.
__device__ __attribute__((noinline)) int own_number() { return number_of(blockIdx, threadIdx); }

__global__ void number(int* out) { out[own_number()] = own_number(); }
__global__ void count(int* counter, int step) { atomicAdd(counter, step); }
__global__ void nothing() {}

}  // namespace

bool is_checked() {
  bool checked = false;
  LOCKSTEP_IF_CHECKED(checked = true);
  return checked;
}

bool says_cuda() {
  static_assert(default_kernel_wg_threads_ == 1024 && CUDA_BACKEND_CUDA != CUDA_BACKEND_OPENMP);
  init_wrappers();
  return CUDA_ON_BACKEND == CUDA_BACKEND_CUDA;
}

std::map<std::string, numbers> thread_numbers() {
  const iterator ite{{2, 3}, {4, 2}};
  auto memory = zeros(48);
  int* const out = memory.data();
  int none = 0;
  const auto indexed = [out] __device__(dim3 & block, dim3 & thread) { out[number_of(block, thread)] = own_number(); };
  std::map<std::string, numbers> found;
#define RECORD(macro, ...)          \
  macro(__VA_ARGS__);               \
  found[#macro] = memory.to_host(); \
  memory.zero()
  RECORD(CUDA_LAUNCH, number, ite, out);
  RECORD(CUDA_LAUNCH_NOSYNC, number, ite, out);
  RECORD(CUDA_LAUNCH_DIM3, number, ite.wthr, dim3(4, 2), out);
  RECORD(CUDA_LAUNCH_DIM3_NOSYNC, number, ite.wthr, ite.thr, out);
  RECORD(CUDA_LAUNCH_DIM3_DEBUG_SE1, number, ite.wthr, ite.thr, out);
  RECORD(CUDA_LAUNCH_LAMBDA, ite, indexed);
  RECORD(CUDA_LAUNCH_LAMBDA_DIM3, ite.wthr, ite.thr, indexed);
  RECORD(CUDA_LAUNCH_LAMBDA_TLS, ite, [out, none] __device__() { out[own_number()] = own_number() + none; });
  RECORD(CUDA_LAUNCH_LAMBDA_DIM3_TLS, ite.wthr, ite.thr, [=] __device__() {
    __shared__ int reversed[8];
    reversed[7 - own_number() % 8] = own_number();
    __syncthreads();
    out[own_number() ^ 7] = reversed[own_number() % 8];
  });
  CUDA_CHECK();
  return found;
}

template <class T>
__global__ void deduced(int* out, T value) {
  *out = static_cast<int>(value * 2);
}

template <int A, int B>
__global__ void product(int* out) {
  *out = A * B;
}

static __global__ void overloaded(int* out, int value) { *out = value; }
static __global__ void overloaded(int* out, float value) { *out = static_cast<int>(-value); }
static __global__ void defaulted(int* out, int value = 5) { *out = value; }
static __global__ void optional(int* out, const int* in) { *out = in == nullptr ? 7 : *in; }

numbers call_forms() {
  auto memory = zeros(7);
  int* const out = memory.data();
  void (*const pointer)(int*, int) = count;
  CUDA_LAUNCH_DIM3(deduced, 1, 1, out, 0.5);
  CUDA_LAUNCH_DIM3((product<1, 2>), 1, 1, out + 1);
  CUDA_LAUNCH_DIM3(overloaded, 1, 1, out + 2, 3);
  CUDA_LAUNCH_DIM3(cases::overloaded, 1, 1, out + 3, -4.0F);
  CUDA_LAUNCH_DIM3(defaulted, 1, 1, out + 4);
  CUDA_LAUNCH_DIM3(pointer, 2, 3, out + 5, 1);
  CUDA_LAUNCH_DIM3(optional, 1, 1, out + 6, 0);  // NOLINT(modernize-use-nullptr)
  CUDA_LAUNCH_DIM3(nothing, 1, 1);
  return memory.to_host();
}

numbers unbraced_branches(bool first) {
  const iterator ite{1, 1};
  auto memory = zeros(2);
  int* const out = memory.data();
  // clang-format off
  if (first) CUDA_LAUNCH(count, ite, out, 1); else CUDA_LAUNCH_DIM3(count, 1, 1, out + 1, 1);
  if (first) CUDA_LAUNCH_LAMBDA_TLS(ite, [=] __device__() { out[0] += 10; }); else CUDA_CHECK();
  if (first) CUDA_SAFE_CALL(cudaSuccess); else CUDA_UNWRAP(cudaSuccess);
  // clang-format on
  return memory.to_host();
}

static __global__ void change_own_copy(int* sum, int value) { atomicAdd(sum, ++value); }

numbers evaluations() {
  struct converts {
    operator int() const { return ++*counter, 10; }
    int* counter;
  };
  int shapes = 0, arguments = 0, conversions = 0;
  auto sum = zeros(1);
  const iterator ite{3, 5};
  CUDA_LAUNCH(change_own_copy, (++shapes, ite), (++arguments, sum.data()), converts{&conversions});
  return {shapes, arguments, conversions, sum.to_host()[0]};
}

numbers empty_grids() {
  auto memory = zeros(1);
  int* const out = memory.data();
  for (const iterator ite : {iterator{0, 32}, iterator{{2, 0}, 32}, iterator{0, 0}}) {
    CUDA_LAUNCH(count, ite, out, 1);
    CUDA_LAUNCH_DIM3(count, ite.wthr, ite.thr, out, 1);
    CUDA_LAUNCH_LAMBDA(ite, [=] __device__(dim3&, dim3&) { ++*out; });
  }
  const int last = take_last_error();
  return {memory.to_host()[0], last};
}

static __global__ void sum_shape(int* out) {
  __syncthreads();
  atomicAdd(out, static_cast<int>(gridDim.x * 1000 + blockDim.x));
}

int wrong_launches(unsigned blocks, unsigned threads) {
  auto sum = zeros(1);
  int wrong = 0;
  for (int i = 0; i < 100; ++i) {
    sum.zero();
    CUDA_LAUNCH_DIM3(sum_shape, blocks, threads, sum.data());
    if (sum.to_host()[0] != static_cast<int>(blocks * threads * (blocks * 1000 + threads))) ++wrong;
  }
  return wrong;
}

std::string hook_calls() {
  auto counter = zeros(1);
  const iterator ite{1, 1};
  logging = true;
  CUDA_LAUNCH(count, ite, counter.data(), 1);
  CUDA_LAUNCH_DIM3(nothing, 1, 1);
  CUDA_LAUNCH_DIM3_DEBUG_SE1(count, 1, 1, counter.data(), 1);
  CUDA_LAUNCH_LAMBDA_TLS(ite, [] __device__() {});
  logging = false;
  return hook_log;
}

static __global__ void scan(int* out) {
  using block_scan = cub::BlockScan<int, 64>;
  __shared__ typename block_scan::TempStorage storage;
  block_scan(storage).ExclusiveSum(own_number(), out[threadIdx.x]);
}

numbers block_scan() {
  auto out = zeros(64);
  CUDA_LAUNCH_DIM3(scan, 1, 64, out.data());
  return out.to_host();
}

static __global__ void sum_in_step(int* out) {
  __shared__ int values[32];
  const unsigned lane = threadIdx.x;
  values[lane] = own_number();
  for (unsigned half = 16; half > 0; half /= 2) {
    __EMUSYNC;
    if (lane >= half) return;
    values[lane] += values[lane + half];
  }
  *out = values[0];
}

int warp_sum() {
  auto out = zeros(1);
  CUDA_LAUNCH_DIM3(sum_in_step, 1, 32, out.data());
  return out.to_host()[0];
}

int take_last_error() { return cudaGetLastError(); }

void launch_too_many_threads(int& line) {
  line = __LINE__ + 1;
  CUDA_LAUNCH_DIM3(nothing, 1, 2048);
}

static cudaError_t allocate_all() {
  void* memory = nullptr;
  return cudaMalloc(&memory, std::size_t{1} << 60);
}

void launch_after_a_failed_call(int& line) {
  static_cast<void>(allocate_all());
  line = __LINE__ + 1;
  CUDA_LAUNCH_DIM3(nothing, 1, 1);
}

void check_after_a_failed_call(int& line) {
  static_cast<void>(allocate_all());
  line = __LINE__ + 1;
  CUDA_CHECK();
}

static __global__ void insist(unsigned wrong) { assert(own_number() != static_cast<int>(wrong)); }

void launch_failing_assertion(int& line) {
  line = __LINE__ + 1;
  CUDA_LAUNCH_DIM3(insist, 2, 4, 6U);
}

lockstep_status ok(int code, int& evaluations, bool& went_on) {
  CUDA_OK((++evaluations, static_cast<cudaError_t>(code)));
  went_on = true;
  return CUDA_SUCCESS_CSL;
}

rustCudaError_t allocate_too_much() {
  CUDA_OK(allocate_all());
  return CUDA_SUCCESS_CSL;
}

void safe_call(int code) { CUDA_SAFE_CALL_NO_SYNC(static_cast<cudaError_t>(code)); }

void safe_call_before_a_fault_shows() {
  try {
    CUDA_LAUNCH_DIM3(insist, 2, 4, 6U);
  } catch (const lockstep::error&) {  // NOLINT(bugprone-empty-catch): a checked launch throws, and the fault stays
  }
  CUDA_SAFE_CALL_NO_SYNC(cudaSuccess);
  CUDA_SAFE_CALL(cudaSuccess);
}

thrust_failure unwrap(int code) try {
#line 7 "a folder/a file.cu"
  CUDA_UNWRAP(static_cast<cudaError_t>(code));
  return {};
} catch (const thrust::system_error& failure) {
  return {failure.code().value(), failure.code().category() == thrust::cuda_category(), failure.what()};
}

}  // namespace cases
