// libcu++: atomics, barriers, pipelines, semaphores, latches and parts of cuda::std. As a rule the first threads of a
// block wait for the last, which a CPU has not yet started.
#include <cooperative_groups.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/atomic>
#include <cuda/std/bit>
#include <cuda/std/chrono>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/span>
#include <cuda/std/tuple>

#include "thread_cases.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;
constexpr auto in_block = cuda::thread_scope_block;

/// An object in shared memory that the first thread constructs.
template <class T, class... Arguments>
__device__ T& make_shared(Arguments... arguments) {
  __shared__ __align__(8) unsigned char storage[sizeof(T)];
  if (threadIdx.x == 0) new (storage) T(arguments...);
  __syncthreads();
  return *reinterpret_cast<T*>(storage);
}

template <class T>
__device__ bits integer_operations() {
  __shared__ cuda::atomic<T, in_block> slots[32];
  auto& slot = slots[threadIdx.x];
  const auto operand = [](unsigned item) { return static_cast<T>(own_bits(item)); };
  slot = operand(0);
  T expected = operand(9);
  const T seen[] = {slot.fetch_add(operand(1)),
                    slot.fetch_sub(operand(2), cuda::memory_order_relaxed),
                    slot.fetch_or(operand(3)),
                    slot.fetch_xor(operand(4)),
                    slot.fetch_and(operand(5)),
                    slot.fetch_min(operand(6)),
                    slot.fetch_max(operand(7)),
                    ++slot,
                    slot--,
                    slot += operand(8),
                    slot.compare_exchange_strong(expected, 1),
                    expected,
                    slot.compare_exchange_strong(expected, 2, cuda::memory_order_acq_rel),
                    slot.exchange(3),
                    slot};
  return digest(seen);
}

__device__ bits other_operations() {
  __shared__ float floats[32];
  __shared__ cuda::std::atomic<float*> pointers[32];
  floats[threadIdx.x] = own_float();
  pointers[threadIdx.x] = floats;
  const cuda::atomic_ref<float, cuda::thread_scope_device> value(floats[threadIdx.x]);
  const float seen[] = {value.fetch_add(own_float(1)), value.fetch_sub(own_float(2)), value.exchange(own_float(3)),
                        value};
  pointers[threadIdx.x].fetch_add(threadIdx.x);
  return digest(seen, pointers[threadIdx.x].load() - floats);
}

/// The threads take turns, the last first.
template <bool Wait>
__device__ bits turns() {
  auto& turn = make_shared<cuda::atomic<unsigned, in_block>>(blockDim.x - 1);
  auto& trace = make_shared<unsigned>(0U);
  for (unsigned seen; (seen = turn.load(cuda::memory_order_acquire)) != threadIdx.x;) {
    if (Wait) turn.wait(seen);
  }
  const unsigned own = trace = trace_order()(trace, threadIdx.x);
  turn.store(threadIdx.x - 1, cuda::memory_order_release);
  turn.notify_all();
  return own;
}

struct count_phase {
  int* phases;
  __device__ void operator()() const noexcept { ++*phases; }
};

/// A quarter of the threads leaves in each phase.
__device__ bits barrier_phases() {
  __shared__ unsigned values[4][64];
  int& phases = make_shared<int>(0);
  auto& barrier = make_shared<cuda::barrier<in_block, count_phase>>(64, count_phase{&phases});
  bits hash = 0;
  for (unsigned round = 0;; ++round) {
    values[round][threadIdx.x] = own_int(round);
    if (threadIdx.x / 16 == round) return barrier.arrive_and_drop(), hash;
    barrier.wait(barrier.arrive());
    hash = digest(hash, phases, values[round][63 - threadIdx.x % 16]);
  }
}

__device__ unsigned source[2][8 * 64];

__device__ const unsigned* filled_source() {
  for (unsigned i = 0; i < 8; ++i) source[blockIdx.x][i * 64 + threadIdx.x] = own_int(i);
  __syncthreads();
  return source[blockIdx.x];
}

__device__ bits copy_at_barrier() {
  __shared__ unsigned copied[100];
  __shared__ cuda::barrier<in_block> barrier;
  if (threadIdx.x == 0) init(&barrier, 64);
  cuda::memcpy_async(cg::this_thread_block(), copied, filled_source(), sizeof copied, barrier);
  barrier.arrive_and_wait();
  const bits hash = digest(copied);
  if (threadIdx.x != 0) return hash;
  return digest(hash, barrier.try_wait_for(barrier.arrive(), cuda::std::chrono::microseconds(20)));
}

/// The second warp feeds the first through two stages.
__device__ bits pipeline_with_roles() {
  __shared__ unsigned stages[2][32];
  __shared__ cuda::pipeline_shared_state<in_block, 2> state;
  const unsigned* const from = filled_source();
  const bool produces = threadIdx.x >= 32;
  auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state,
                                      produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  bits hash = 0;
  for (unsigned batch = 0; batch < 7; ++batch) {
    if (produces) {
      pipeline.producer_acquire();
      cuda::memcpy_async(&stages[batch % 2][threadIdx.x - 32], from + batch * 64 + threadIdx.x,
                         cuda::aligned_size_t<4>(4), pipeline);
      pipeline.producer_commit();
    } else {
      pipeline.consumer_wait();
      hash = digest(hash, stages[batch % 2]);
      pipeline.consumer_release();
    }
  }
  return hash;
}

__device__ bits unified_pipeline() {
  __shared__ unsigned stage[64];
  __shared__ cuda::pipeline_shared_state<in_block, 1> state;
  const unsigned* const from = filled_source();
  auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state);
  bits hash = 0;
  for (unsigned batch = 0; batch < 3; ++batch) {
    pipeline.producer_acquire();
    cuda::memcpy_async(cg::this_thread_block(), stage, from + batch * 64, sizeof stage, pipeline);
    pipeline.producer_commit();
    pipeline.consumer_wait();
    hash = digest(hash, stage[63 - threadIdx.x]);
    pipeline.consumer_release();
  }
  return digest(hash, __syncthreads_count(pipeline.quit()));
}

__device__ bits primitives() {
  __shared__ __align__(8) unsigned copied[128];
  __shared__ __mbarrier_t barrier;
  if (threadIdx.x == 0) __mbarrier_init(&barrier, 64);
  __pipeline_memcpy_async(copied + 2 * threadIdx.x, filled_source() + 2 * threadIdx.x, 8, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
  while (!__mbarrier_test_wait(&barrier, token)) {
  }
  return digest(copied);
}

/// The lock starts taken, and the last thread frees it.
__device__ bits semaphore_and_latch() {
  auto& lock = make_shared<cuda::binary_semaphore<in_block>>(0);
  auto& done = make_shared<cuda::latch<in_block>>(64);
  auto& total = make_shared<unsigned>(0U);
  if (threadIdx.x != 63) lock.acquire();
  total += own_int();
  lock.release();
  done.arrive_and_wait();
  return total;
}

__device__ bits standard_library() {
  const cuda::std::array<unsigned, 4> items = {own_int(1), own_int(2) >> threadIdx.x, 0, 1};
  const cuda::std::span<const unsigned> all(items);
  const auto [low, high] =
      cuda::std::make_tuple(cuda::minimum<>()(all[0], all[1]), cuda::maximum<unsigned>()(all[0], all[1]));
  bits hash = digest(low, high, cuda::std::numeric_limits<float>::lowest(), cuda::std::bit_cast<unsigned>(own_float()));
  for (const unsigned item : all.subspan(1)) {
    hash = digest(hash, cuda::std::popcount(item), cuda::std::countl_zero(item), cuda::std::countr_zero(item),
                  cuda::std::bit_ceil(item / 2), cuda::std::rotr(item, 5), cuda::ceil_div(item, 7U),
                  cuda::std::identity()(item));
  }
  return hash;
}

#define CASE(block, ...) THREAD_CASE(#__VA_ARGS__, block, return __VA_ARGS__();)

int main() {
  CASE(32, integer_operations<int>);
  CASE(32, integer_operations<unsigned short>);
  CASE(32, integer_operations<long long>);
  CASE(32, other_operations);
  CASE(40, turns<false>);
  CASE(40, turns<true>);
  CASE(64, barrier_phases);
  CASE(64, copy_at_barrier);
  CASE(64, pipeline_with_roles);
  CASE(64, unified_pipeline);
  CASE(64, primitives);
  CASE(64, semaphore_and_latch);
  CASE(32, standard_library);

  results<unsigned> counter(1);
  run_threads("across blocks", 128, [target = counter.data()] __device__() -> bits {
    return cuda::atomic_ref<unsigned, cuda::thread_scope_device>(*target).fetch_add(threadIdx.x) <= 128 * 127;
  });
  counter.print("their sum");
}
