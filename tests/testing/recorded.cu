// Lockstep's own kernels on every variant, against recordings of an H100. Built with STRICT.
// With an argument, it plants a difference that all variants share, which only a recording can show.
#include <cuda_fp16.h>

#include <cstdio>

#include <lockstep/field/lane_challenger.hpp>
#include <lockstep/jagged/assist.hpp>
#include <lockstep/jagged/machine.hpp>
#include <lockstep/machine/batch.hpp>
#include <lockstep/machine/less_than.hpp>
#include <lockstep/testing/compare.hpp>

using namespace lockstep;
using namespace lockstep::testing;

namespace {

__global__ void histogram(const unsigned* values, std::size_t count, unsigned* totals, unsigned* largest) {
  auto* const counts = dynamic_shared<unsigned>();
  for (unsigned bin = threadIdx.x; bin < 64; bin += blockDim.x) counts[bin] = 0;
  __syncthreads();
  for (const std::size_t i : grid_items(count)) {
    atomicAdd(&counts[values[i] % 64], 1);
    atomicMax(&largest[values[i] % 64], values[i]);
  }
  __syncthreads();
  for (unsigned bin = threadIdx.x; bin < 64; bin += blockDim.x) atomicAdd(&totals[bin], counts[bin]);
}

void histogram_case(trial& t) {
  const std::vector<unsigned> zeros(64);
  launch<histogram>({t.grid(), t.block(), 256}, t.input<unsigned>("values", t.size()), t.size(),
                    t.output("totals", zeros), t.output("largest", zeros));
}

void indices_case(trial& t) {
  const std::size_t count = std::size_t{t.grid().x} * t.grid().y * t.grid().z * t.block().x * t.block().y * t.block().z;
  uchar4* const places = t.output<uchar4>("places", count);
  cudaStream_t queue = nullptr;  // The default stream does not wait for this one, but the kit must.
  cudaStreamCreateWithFlags(&queue, cudaStreamNonBlocking);
  launch(launch_config{t.grid(), t.block()}.on(stream_view(current_backend(), queue)), [=] __device__() {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const auto first_in_warp = [](unsigned index) { return static_cast<unsigned char>(__shfl_sync(~0U, index, 0)); };
    places[block * blockDim.x * blockDim.y * blockDim.z + thread] = {
        first_in_warp(threadIdx.x), first_in_warp(threadIdx.y), first_in_warp(threadIdx.z), first_in_warp(blockIdx.y)};
  });
  cudaStreamDestroy(queue);
}

/// The data choose the lanes, the widths and the masks.
__global__ void warp_calls(const unsigned* values, uint4* shuffled, uint4* voted) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned value = values[i];
  const unsigned shared_bits = __shfl_sync(~0U, value, 7);
  const int width = 2 << shared_bits % 5;
  const unsigned distance = (shared_bits >> 8) % 32;
  shuffled[i] = {__shfl_sync(~0U, value, static_cast<int>(value % 32), width),
                 __shfl_up_sync(~0U, value, distance, width), __shfl_down_sync(~0U, value, distance, width),
                 __shfl_xor_sync(~0U, value, static_cast<int>(distance), width)};
  const unsigned odd = __ballot_sync(~0U, value % 2 != 0);
  uint4 votes{odd, __match_any_sync(~0U, value % 5), 0, 0};
  if (value % 2 != 0) {
    votes.z = __reduce_add_sync(odd, value);
    votes.w = __reduce_min_sync(odd, value);
  }
  voted[i] = votes;
}

__global__ void block_scan(const unsigned* values, unsigned* sums, int* odd) {
  auto* const tile = dynamic_shared<unsigned>();
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned sum = values[i];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    tile[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x >= step) sum += tile[threadIdx.x - step];
    __syncthreads();
  }
  sums[i] = sum;
  const int count = __syncthreads_count(sum % 2 != 0);
  if (threadIdx.x == 0) odd[blockIdx.x] = count;
}

void scan_case(trial& t) {
  const std::size_t count = std::size_t{t.grid().x} * t.block().x;
  launch<block_scan>({t.grid(), t.block(), t.block().x * sizeof(unsigned)}, t.input<unsigned>("values", count),
                     t.output<unsigned>("sums", count), t.output<int>("odd", t.grid().x));
}

template <class Real>
__global__ void arithmetic(const Real* x, const Real* y, std::size_t count, bool fused, Real* horner, Real* quotient) {
  for (const std::size_t i : grid_items(count)) {
    Real sum = 0;
    for (int k = 0; k < 6; ++k) sum = fused ? fma(sum, x[i], y[i]) : sum * x[i] + y[i];
    horner[i] = sum;
    quotient[i] = sqrt(x[i] * x[i] + y[i]) / y[i];  // A NaN for some, whose bits differ between the backends.
  }
}

template <class Real>
report arithmetic_report(const char* name, const char* file, bool fused) {
  const auto body = [fused](trial& t) {
    const std::size_t n = t.size();
    launch<arithmetic<Real>>(cover(n), t.input<Real>("x", n), t.input<Real>("y", n), n, fused,
                             t.output<Real>("horner", n), t.output<Real>("quotient", n));
  };
  return compare(name, body, {.size = 200, .recording = file});
}

__global__ void inexact(const float* x, const __half2* h, std::size_t count, float2* functions, __half2* products,
                        float* total) {
  for (const std::size_t i : grid_items(count)) {
    functions[i] = {expf(x[i]), sinf(x[i])};
    products[i] = __hmul2(h[i], __float2half2_rn(x[i]));
    atomicAdd(total, x[i] * x[i]);
  }
}

void inexact_case(trial& t) {
  const std::size_t n = t.size();
  launch<inexact>(cover(n, 64), t.input<float>("x", n, -10, 10), t.input<__half2>("h", n), n,
                  t.output<float2>("functions", n, ulps(3)), t.output<__half2>("products", n),
                  t.output("total", std::vector{0.0F}, tolerance(0, 2e-5)));
}

template <class F>
__global__ void products(const extension<F>* a, const extension<F>* b, std::size_t count, extension<F>* out) {
  for (const std::size_t pack : grid_items(packs_for(count))) {
    const auto x = load_packed(a, count, pack);
    store_packed(out, count, pack, x * load_packed(b, count, pack) - x);
  }
}

template <class F>
__global__ void permute(F* state) {
  if (threadIdx.x < lockstep::detail::lane_threads) {
    lockstep::detail::poseidon2_permute_lanes(*reinterpret_cast<F(*)[16]>(state));
  }
}

template <class F>
void field_case(trial& t) {
  const std::size_t n = t.size();
  launch<products<F>>({t.grid(), t.block()}, t.input<extension<F>>("a", n), t.input<extension<F>>("b", n), n,
                      t.output<extension<F>>("products", n));
  launch<permute<F>>({1, 32}, t.output("permuted", t.random<F>("state", 16)));
}

void machine_case(trial& t) {
  using jagged::jagged_machine;
  std::vector<machine::words<jagged_machine>> words;
  for (const auto& word : t.random<std::array<std::uint8_t, 4>>("words", 1000)) {
    words.push_back({{word[0], word[1], word[2], word[3]}});
  }
  t.result("states", machine::run_batch<jagged_machine>(buffer(words), 2).to_host());
  const machine::batch_layout layout{t.size(), 12};
  const buffer points(t.random<extension<koala_bear>>("points", layout.count * 2 * layout.layers));
  t.result("values", machine::evaluate_batch<machine::less_than>(points, layout).to_host());
}

void assist_case(trial& t) {
  using element = extension<koala_bear>;
  const jagged::assist_problem<koala_bear> problem{t.random<std::uint64_t>("heights", t.size(), 0, 1000),
                                                   t.random<element>("z_row", 10), t.random<element>("z_col", 9),
                                                   t.random<element>("z_index", 19)};
  challenger<koala_bear> transcript;
  const auto proof = jagged::prove_assist(problem, transcript);
  t.result("rounds", proof.round_polynomials);
  t.result("claims", std::vector{proof.claimed_sum, proof.final_value});
}

}  // namespace

int main(int argc, char** /*argv*/) try {
  if (argc > 1) return conclude(arithmetic_report<float>("strict floats", "floats.recording", true));
  const std::vector<launch_shape> any{{1, 1}, {3, 50}, {8, 256}};
  const auto warp_case = [](trial& t) {
    launch<warp_calls>({2, 96}, t.input<unsigned>("values", 192), t.output<uint4>("shuffled", 192),
                       t.output<uint4>("voted", 192));
  };
  return conclude(
      compare<histogram_case>("histogram",
                              {.size = 5000, .seeds = 2, .shapes = any, .recording = "histogram.recording"}),
      compare<indices_case>("indices", {.shapes = {{{2, 2}, {8, 8}}, {{1, 2, 2}, {3, 4, 8}}},
                                        .depends_on_shape = true,
                                        .recording = "indices.recording"}),
      compare("warps", warp_case, {.seeds = 8, .recording = "warps.recording", .recorded_bytes = 6144}),
      compare<scan_case>("blocks", {.shapes = {{3, 1}, {4, 33}, {2, 1024}},
                                    .depends_on_shape = true,
                                    .recording = "blocks.recording",
                                    .recorded_bytes = 1024}),
      arithmetic_report<float>("strict floats", "floats.recording", false),
      arithmetic_report<double>("strict doubles", "doubles.recording", false),
      compare<inexact_case>("inexact floats", {.size = 200, .recording = "inexact.recording"}),
      compare<field_case<koala_bear>>("koala-bear", {.size = 101, .shapes = any, .recording = "koala-bear.recording"}),
      compare<field_case<baby_bear>>("baby-bear", {.size = 101, .shapes = any, .recording = "baby-bear.recording"}),
      compare<machine_case>("machines", {.size = 37, .seeds = 2, .recording = "machines.recording"}),
      compare<assist_case>("assist", {.size = 300, .seeds = 2, .recording = "assist.recording"}));
} catch (const std::exception& thrown) {
  std::puts(thrown.what());
  return 1;
}
