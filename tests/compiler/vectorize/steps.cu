// A kernel for each step of the vectoriser, each hazard and each refusal. `report_test` holds the report to the
// comments: each `report:` is a pattern for what is said of its line. The program checks the results against plain
// loops.
#include <cassert>
#include <vector>

namespace {

constexpr unsigned blocks = 2;

__device__ unsigned global_rank() { return blockIdx.x * blockDim.x + threadIdx.x; }

// What all threads share stays scalar, and neighbours' addresses make one vector.
__global__ void shares(const unsigned* in, unsigned* out) {  // report: uniform 1, consecutive 2, scattered 0
  out[global_rank()] = in[blockIdx.x] + in[2 * threadIdx.x + 1];
}

__global__ void gathers(const unsigned* in, unsigned* out) {  // report: consecutive 2, scattered 1
  out[global_rank()] = in[in[threadIdx.x] % 64];
}

// A thread's neighbouring words are one access. Each gang has its own addresses after the barrier too.
__global__ void loads_records(const unsigned* in, unsigned* out) {  // report: consecutive 2, scattered 2
  const uint4* const own = reinterpret_cast<const uint4*>(in) + in[global_rank()] % 200;
  const uint4 first = own[0];
  __syncthreads();
  const uint4 second = own[1];
  out[global_rank()] = (first.x ^ first.y) + (first.z ^ first.w) + (second.x ^ second.y) + (second.z ^ second.w);
}

// Squares of the lanes' next words are transposed.
__global__ void walks_a_row(const unsigned* in, unsigned* out) {  // report: consecutive 2, scattered 0
  const unsigned* const row = in + global_rank() / 2 * (in[0] % 3);
  unsigned sum = 0;
  for (unsigned k = 0, count = in[1] % 8 + 40; k < count; ++k) sum = 3 * sum + row[k];
  out[global_rank()] = sum;
}

// Only the gangs at an edge gather, and only for the lanes that are out of line.
__global__ void reads_neighbours(const unsigned* in, unsigned* out) {  // report: consecutive 3, scattered 0
  const unsigned i = global_rank();
  out[i] = in[threadIdx.x == 0 ? i : i - 1] - in[i == 70 ? 0 : i + 1];
}

// The index is computed again after the barrier, and only the loaded value is saved.
__global__ void reverses(const unsigned* in, unsigned* out) {  // report: regions 2, .* saved values 1;.* scattered 0
  extern __shared__ unsigned cells[];
  const unsigned i = global_rank();
  const unsigned own = cells[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = own - cells[blockDim.x - 1 - threadIdx.x];
}

__global__ void strides(const unsigned* in, unsigned* out) {  // report: regions 2, striding loops 1
  for (unsigned i = global_rank(); i < 1000; i += gridDim.x * blockDim.x) out[i] = in[i] + 1;
}

// A count that all share needs no pause, and the loop's accesses stay vectors.
__global__ void counts(const unsigned* in, unsigned* out) {  // report: regions 1, striding loops 0, .* scattered 0
  for (unsigned k = 0; k < in[0] % 4 + 2; ++k) out[global_rank()] += in[k + threadIdx.x];
}

__global__ void halves(const unsigned* in, unsigned* out) {  // report: index bounds [1-9]
  __shared__ unsigned sums[256];
  sums[threadIdx.x] = in[global_rank()];
  for (unsigned half = blockDim.x / 2; half != 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

// Warp calls need no region of their own, even under a test that only whole warps pass.
__global__ void shuffles(const unsigned* in, unsigned* out) {  // report: lanes 32, regions 1
  unsigned value = in[global_rank()];
  if (threadIdx.x < 32) value = __shfl_xor_sync(~0U, value, 1) + __ballot_sync(~0U, threadIdx.x < 3);
  out[global_rank()] = value;
}

// The other lanes pass a variable that has no value, which must not make the branch seem certain.
__global__ void broadcasts(const unsigned* in, unsigned* out) {  // report: is split
  unsigned first;
  if (threadIdx.x % 32 == 0) first = atomicAdd(&out[global_rank()], in[0]) + 1;
  const unsigned shared = __shfl_sync(~0U, first, 0);
  if (threadIdx.x % 32 != 0) out[global_rank()] += shared;
}

__global__ void takes_structs(const unsigned* in, unsigned* out) {  // report: is split
  unsigned product = 0;
  int exponent = 0;
  frexp(static_cast<float>(in[global_rank()] % 1000 + 1024), &exponent);
  out[global_rank()] = __builtin_mul_overflow(in[global_rank()], 3U, &product) ? exponent : product;
}

__global__ void tallies(const unsigned* in, unsigned* out) {  // report: is split
  __shared__ unsigned bins[4];
  if (threadIdx.x < 4) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[in[global_rank()] % 4], 1U);
  __syncthreads();
  if (threadIdx.x < 4) atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}

// The lanes' arrays are interleaved.
__global__ void keeps_arrays(const unsigned* in, unsigned* out) {  // report: scattered 0
  unsigned own[4] = {};
  own[in[0] % 4] = in[global_rank()];
  __syncthreads();
  out[global_rank()] = own[in[0] % 2] + own[in[0] % 2 + 2];
}

__global__ void leaves_early(const unsigned* in, unsigned* out) {  // report: is split
  __shared__ unsigned note;
  assert(in != nullptr);
  if (threadIdx.x == 5) {
    note = in[blockIdx.x];
    return;
  }
  __syncthreads();
  out[global_rank()] = note;
}

// What the threads read ends the loop, but it is no wait: all get a turn at each barrier.
__global__ void settles(const unsigned* in, unsigned* out) {  // report: is split
  unsigned value = in[global_rank()];
  while (__syncthreads_or(value > 9 ? 1 : 0) != 0) value /= value > 9 ? 10 : 1;
  out[global_rank()] = value;
}

__global__ void leaves_a_loop(const unsigned* in, unsigned* out) {
  __shared__ unsigned note;
  for (unsigned turn = 0; turn < in[0] % 4 + 1; ++turn) {
    if (threadIdx.x == 5 + turn * blockDim.x) {
      note = in[blockIdx.x];  // report: lanes take turns: some threads may write this
      return;
    }
    __syncthreads();
    out[global_rank()] = note;
  }
}

__global__ void waits(const unsigned* in, unsigned* out) {
  __shared__ unsigned flag;
  flag = 0;
  __syncthreads();
  if (threadIdx.x == blockDim.x - 1) atomicExch(&flag, in[0] | 1);
  while (atomicAdd(&flag, 0U) == 0) continue;  // report: lanes take turns: it may wait
  out[global_rank()] = flag;
}

__global__ void waits_by_warps(const unsigned* in, unsigned* out) {
  __shared__ unsigned flag;
  flag = 0;
  __syncthreads();
  if (threadIdx.x == blockDim.x - 1) flag = in[0] | 1;
  __syncwarp();
  // NOLINTNEXTLINE(bugprone-infinite-loop): another thread ends it.
  while (flag == 0) __syncwarp();  // report: lanes take turns: it may wait
  out[global_rank()] = flag;
}

__global__ void waits_for_volatile(const unsigned* in, unsigned* out) {
  __shared__ volatile unsigned flag;
  flag = 0;
  __syncthreads();
  if (threadIdx.x == blockDim.x - 1) flag = in[0] | 1;
  while (flag == 0) continue;  // report: lanes take turns: it may wait
  out[global_rank()] = flag;
}

__global__ void runs_in_step(const unsigned* in, unsigned* out) {  // report: is split: lanes 32
  extern __shared__ unsigned cells[];
  volatile unsigned* const shared = cells;
  shared[threadIdx.x] = in[global_rank()];
  shared[threadIdx.x] = shared[threadIdx.x ^ 1];
  out[global_rank()] = shared[threadIdx.x ^ 2] + (__activemask() & 0xff);
}

__device__ unsigned make_odd(unsigned value) { return value | 1; }
__device__ unsigned (*chosen)(unsigned) = make_odd;

__global__ void calls_by_pointer(const unsigned* in, unsigned* out) {  // report: is split
  out[global_rank()] = chosen(in[0]);
}

__device__ unsigned odd_by_recursion(unsigned value) {
  if (value < 2) return 1;
  return 2 * odd_by_recursion(value / 2) - 1 + (value & 2);
}

__global__ void recurses(const unsigned* in, unsigned* out) {  // report: is split
  out[global_rank()] = odd_by_recursion(in[0]);
}

__device__ unsigned odd_at_barriers(unsigned value, unsigned depth) {
  __syncthreads();
  return depth == 0 ? value : odd_at_barriers(value, depth - 1) | odd_at_barriers(1, depth - 1);
}

__global__ void recurses_to_meet(const unsigned* in, unsigned* out) {
  out[global_rank()] = odd_at_barriers(in[0], in[1] % 2 + 1);  // report: stays on fibers: it calls odd_at_barriers
}

// A loop that only tries a swap again runs lane by lane, and is no wait.
__global__ void swaps(const unsigned* in, unsigned* out) {  // report: is split: [^;]*;[^;]*$
  unsigned seen = out[0], expected = 0;
  do {
    seen = atomicCAS(out, expected = seen, seen + in[global_rank()]);
  } while (seen != expected);
}

// The loop over the turns ends at the barrier, so that the loop around both keeps its vectors.
__global__ void waits_briefly(const unsigned* in, unsigned* out) {
  __shared__ unsigned arrived;
  for (unsigned k = 0; k < in[0] % 4 + 2; ++k) {
    arrived = 0;
    __syncthreads();
    atomicAdd(&arrived, 1U);
    const unsigned all = blockDim.x;
    while (threadIdx.x == 0 && atomicAdd(&arrived, 0U) != all)  // report: scattered 0; lanes take turns
      continue;
    __syncthreads();
    out[global_rank()] += in[k + threadIdx.x];
  }
}

__global__ void parts_at_barrier(const unsigned* in, unsigned* out) {
  if (threadIdx.x % 2 == 0)
    __syncthreads();  // report: lanes take turns: the lanes of a warp may not reach this barrier
  out[global_rank()] = in[0] | 1;
  __syncthreads();
}

__global__ void parts_at_shuffle(const unsigned* in, unsigned* out) {
  unsigned value = in[0] | 1;
  if (threadIdx.x % 2 == 0) value = __shfl_sync(0x55555555, value, 0);  // report: lanes take turns: the lanes of a warp
  __syncthreads();
  out[global_rank()] = value;
}

__global__ void parts_for_good(const unsigned* in, unsigned* out) {
  out[global_rank()] = in[0] | 1;
  threadIdx.x == 1 ? __syncwarp(2) : __syncthreads();  // report: lanes take turns: .* may not reach
}

// A block that gives way hands later ones back to the runtime, which vector code must then not run too.
template <bool Sleeps>
__global__ void counts_blocks(float* sums) {
  if (Sleeps) __nanosleep(0);
  if (threadIdx.x % 2 == 0) atomicAdd(sums + blockIdx.x, __shfl_sync(0x55555555, 1.0F, 0));  // report: take turns
  __syncthreads();
}

using numbers = std::vector<unsigned>;

/// `expected` is called for each thread, and writes what the kernel should.
template <class Expected>
bool check(const char* name, void (*kernel)(const unsigned*, unsigned*), Expected expected) {
  bool right = true;
  for (const unsigned threads : {8U, 64U, 256U}) {
    numbers in(1024);
    for (unsigned& value : in) value = static_cast<unsigned>(rand());
    numbers out(in.size());
    numbers wanted(in.size());
    kernel<<<blocks, threads, threads * sizeof(unsigned)>>>(in.data(), out.data());
    for (unsigned i = 0; i < blocks * threads; ++i) expected(in, wanted, i, i % threads, i / threads, threads);
    if (cudaDeviceSynchronize() == cudaSuccess && out == wanted) continue;
    printf("%s is wrong with %u threads\n", name, threads);
    right = false;
  }
  return right;
}

bool runs_each_block_once() {
  std::vector<float> sums(500);
  counts_blocks<false><<<sums.size(), 64>>>(sums.data());
  counts_blocks<true><<<sums.size(), 64>>>(sums.data());
  const bool right = cudaDeviceSynchronize() == cudaSuccess && sums == std::vector<float>(sums.size(), 64);
  if (!right) puts("some blocks ran twice, or never");
  return right;
}

}  // namespace

#define CHECK(kernel, ...)                                                                                     \
  right &= check(#kernel, kernel,                                                                              \
                 [](const numbers& in, numbers& out, [[maybe_unused]] unsigned i, [[maybe_unused]] unsigned t, \
                    [[maybe_unused]] unsigned block, [[maybe_unused]] unsigned threads) { __VA_ARGS__; })

int main() {
  bool right = runs_each_block_once();
  CHECK(shares, out[i] = in[block] + in[2 * t + 1]);
  CHECK(gathers, out[i] = in[in[t] % 64]);
  CHECK(loads_records, for (unsigned k = in[i] % 200 * 4, end = k + 8; k < end; k += 2) out[i] += in[k] ^ in[k + 1]);
  CHECK(walks_a_row, for (unsigned k = 0; k < in[1] % 8 + 40; ++k) out[i] = 3 * out[i] + in[i / 2 * (in[0] % 3) + k]);
  CHECK(reads_neighbours, out[i] = in[t == 0 ? i : i - 1] - in[i == 70 ? 0 : i + 1]);
  CHECK(reverses, out[i] = in[i] - in[i - t + threads - 1 - t]);
  CHECK(strides, for (unsigned k = 0; k < 1000; ++k) out[k] = in[k] + 1);
  CHECK(counts, for (unsigned k = 0; k < in[0] % 4 + 2; ++k) out[i] += in[k + t]);
  CHECK(halves, out[block] += in[i]);
  CHECK(shuffles, out[i] = t < 32 ? in[i ^ 1] + 7 : in[i]);
  CHECK(broadcasts, out[i] = t % 32 == 0 ? in[0] : 1);
  CHECK(takes_structs, out[i] = in[i] > ~0U / 3 ? 11 : 3 * in[i]);
  CHECK(tallies, ++out[in[i] % 4]);
  CHECK(keeps_arrays, out[i] = in[i]);
  CHECK(leaves_early, out[i] = t == 5 ? 0 : in[block]);
  CHECK(settles, for (out[i] = in[i]; out[i] > 9;) out[i] /= 10);
  CHECK(leaves_a_loop, out[i] = t == 5 ? 0 : in[block]);
  CHECK(waits, out[i] = in[0] | 1);
  CHECK(waits_by_warps, out[i] = in[0] | 1);
  CHECK(waits_for_volatile, out[i] = in[0] | 1);
  CHECK(runs_in_step, out[i] = in[i ^ 3] + 0xff);
  CHECK(calls_by_pointer, out[i] = in[0] | 1);
  CHECK(recurses, out[i] = in[0] | 1);
  CHECK(recurses_to_meet, out[i] = in[0] | 1);
  CHECK(swaps, out[0] += in[i]);
  CHECK(waits_briefly, for (unsigned k = 0; k < in[0] % 4 + 2; ++k) out[i] += in[k + t]);
  CHECK(parts_at_barrier, out[i] = in[0] | 1);
  CHECK(parts_at_shuffle, out[i] = in[0] | 1);
  CHECK(parts_for_good, out[i] = in[0] | 1);
  return right ? 0 : 1;
}
