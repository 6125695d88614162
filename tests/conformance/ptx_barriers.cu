// PTX's named barriers, barriers in memory and asynchronous copies, and the ends of a thread.
#include "report.cuh"

using u64 = unsigned long long;

constexpr unsigned threads = 64;

__device__ unsigned shared_address(const void* pointer) { return unsigned(__cvta_generic_to_shared(pointer)); }

__device__ void initialise(u64* barrier, unsigned count) {
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(shared_address(barrier)), "r"(count) : "memory");
  asm volatile("fence.proxy.async; bar.sync 0;" ::: "memory");
}

__device__ void wait_for_parity(u64* barrier, unsigned parity) {
  asm volatile("{ .reg .pred p; WAIT: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @!p bra WAIT; }" ::"r"(
                   shared_address(barrier)),
               "r"(parity)
               : "memory");
}

__device__ bool has_passed(u64* barrier, u64 token) {
  unsigned passed;
  asm volatile("{ .reg .pred p; mbarrier.test_wait.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
               : "=r"(passed)
               : "l"(barrier), "l"(token)
               : "memory");
  return passed != 0;
}

/// One warp fills a buffer and the other empties it.
__global__ void producer_and_consumer(unsigned* out) {
  __shared__ unsigned buffer[32];
  const unsigned lane = threadIdx.x % 32;
  for (unsigned round = 0; round < 4; ++round) {
    if (threadIdx.x < 32) {
      buffer[lane] = unsigned(mixed(round * 32 + lane));
      asm volatile("bar.arrive 1, 64; barrier.sync 2, 64;" ::: "memory");
    } else {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      out[round * 32 + lane] = buffer[31 - lane];
      asm volatile("barrier.cta.arrive.aligned 2, 64;" ::: "memory");
    }
  }
}

__global__ void whole_block(unsigned* out) {
  __shared__ unsigned values[threads];
  asm volatile("griddepcontrol.wait;" ::: "memory");
  values[threadIdx.x] = threadIdx.x * 7;
  asm volatile("barrier.sync.aligned 5;" ::: "memory");
  const unsigned other = values[threads - 1 - threadIdx.x];
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
  values[threadIdx.x] += other * other;
  asm volatile("bar.cta.sync 0; griddepcontrol.launch_dependents;" ::: "memory");
  asm volatile("{ .reg .pred p; setp.ge.u32 p, %0, 40; @p exit; }" ::"r"(threadIdx.x) : "memory");
  out[threadIdx.x] = values[threadIdx.x ^ 33];
}

/// One thread takes a barrier through its states.
__global__ void mbarrier_states(unsigned* out) {
  __shared__ u64 barrier;
  const unsigned at = shared_address(&barrier);
  u64 token;
  initialise(&barrier, 5);
  asm volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], 2;" : "=l"(token) : "r"(at) : "memory");
  asm volatile("mbarrier.pending_count.b64 %0, %1;" : "=r"(*out++) : "l"(token));
  asm volatile("mbarrier.arrive_drop.shared.b64 _, [%0];" ::"r"(at) : "memory");
  *out++ = has_passed(&barrier, token);
  asm volatile("mbarrier.arrive.release.cta.shared::cta.b64 _, [%0], 2;" ::"r"(at) : "memory");
  *out++ = has_passed(&barrier, token);

  asm volatile("mbarrier.arrive_drop.noComplete.shared.b64 %0, [%1], 1;" : "=l"(token) : "r"(at) : "memory");
  asm volatile("mbarrier.pending_count.b64 %0, %1;" : "=r"(*out++) : "l"(token));
  asm volatile("mbarrier.expect_tx.relaxed.cta.shared.b64 [%0], 100;" ::"r"(at) : "memory");
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 28; mbarrier.arrive.shared.b64 _, [%0], 2;" ::"r"(at)
               : "memory");
  for (int i = 0; i < 2; ++i) {
    *out++ = has_passed(&barrier, token);
    asm volatile("mbarrier.complete_tx.relaxed.cta.shared.b64 [%0], 64;" ::"r"(at) : "memory");
  }
  *out++ = has_passed(&barrier, token);
  for (unsigned parity = 0; parity < 2; ++parity) {
    asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(*out++)
                 : "r"(at), "r"(parity)
                 : "memory");
  }
  asm volatile("mbarrier.inval.shared.b64 [%0];" ::"r"(at) : "memory");
}

__global__ void mbarrier_phases(unsigned* out) {
  __shared__ u64 barrier;
  __shared__ unsigned values[2][threads];
  initialise(&barrier, threads);
  unsigned value = threadIdx.x;
  for (unsigned phase = 0; phase < 5; ++phase) {
    values[phase % 2][threadIdx.x] = value;
    u64 token;
    asm volatile("mbarrier.arrive.b64 %0, [%1];" : "=l"(token) : "l"(&barrier) : "memory");
    while (!has_passed(&barrier, token)) asm volatile("nanosleep.u32 20;");
    value = value * 3 + values[phase % 2][(threadIdx.x + 37) % threads];
  }
  out[threadIdx.x] = value;
}

__global__ void small_copies(const unsigned* in, unsigned* out) {
  __shared__ u64 barrier;
  __shared__ __align__(16) unsigned tile[threads][16];
  const unsigned to = shared_address(tile[threadIdx.x]);
  const size_t from = __cvta_generic_to_global(in + 4 * threadIdx.x);
  for (unsigned& word : tile[threadIdx.x]) word = 1;
  initialise(&barrier, threads);
  asm volatile(
      "cp.async.ca.shared.global [%0], [%1], 4; cp.async.ca.shared.global [%0+8], [%1+8], 8; cp.async.commit_group;"
      "cp.async.cg.shared.global.L2::128B [%0+16], [%1], 16, %2; cp.async.commit_group; cp.async.wait_group 1;"
      "{ .reg .pred p; setp.lt.u32 p, %2, 8; cp.async.ca.shared::cta.global [%0+32], [%1], 16, p; } cp.async.wait_all;"
      "cp.async.cg.shared.global [%0+48], [%1], 16; cp.async.mbarrier.arrive.shared.b64 [%3];"
      "cp.async.mbarrier.arrive.noinc.shared.b64 [%3];" ::"r"(to),
      "l"(from), "r"(threadIdx.x % 17), "r"(shared_address(&barrier))
      : "memory");
  wait_for_parity(&barrier, 0);
  for (unsigned i = 0; i < 16; ++i) out[threadIdx.x * 16 + i] = tile[threads - 1 - threadIdx.x][i];
}

__global__ void bulk_copies(const unsigned* in, unsigned* out) {
  __shared__ u64 barrier;
  __shared__ __align__(16) unsigned tile[threads];
  const unsigned at = shared_address(&barrier), shared = shared_address(tile);
  initialise(&barrier, 1);
  if (threadIdx.x == 0) {
    asm volatile(
        "cp.async.bulk.prefetch.L2.global [%1], 256;"
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], 256, [%2];"
        "mbarrier.arrive.expect_tx.shared.b64 _, [%2], 256;" ::"r"(shared),
        "l"(__cvta_generic_to_global(in)), "r"(at)
        : "memory");
  }
  wait_for_parity(&barrier, 0);
  tile[threadIdx.x] = (tile[threadIdx.x] & 0x3fff3fff) + threadIdx.x;
  for (unsigned row = 1; row < 8; ++row)
    out[row * threads + threadIdx.x] = in[row * threads / 4 + threadIdx.x] & 0xbfffbfff;
  asm volatile("fence.proxy.async; bar.sync 0;" ::: "memory");
  if (threadIdx.x != 0) return;
  asm volatile(
      "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 256;"
      "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u64 [%0+256], [%1], 256;"
      "cp.reduce.async.bulk.global.shared::cta.bulk_group.min.s32 [%0+512], [%1], 256;"
      "cp.reduce.async.bulk.global.shared::cta.bulk_group.xor.b32 [%0+768], [%1], 256;"
      "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.noftz.f16 [%0+1024], [%1], 256;"
      "cp.reduce.async.bulk.global.shared::cta.bulk_group.max.bf16 [%0+1280], [%1], 256;"
      "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f32 [%0+1536], [%1], 256;"
      "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f64 [%0+1792], [%1], 256;"
      "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0; cp.async.bulk.wait_group 0;" ::"l"(
          __cvta_generic_to_global(out)),
      "r"(shared)
      : "memory");
}

__global__ void trap_if(unsigned wanted) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; @p trap; }" ::"r"(wanted));
}

template <class... Inputs>
void print_hash(const char* name, void (*kernel)(Inputs...), auto... inputs) {
  const results<unsigned> out(16 * threads);
  kernel<<<1, threads>>>(inputs..., out.data());
  out.print_hash(name);
}

int main() {
  const results<unsigned> in(4 * threads), states(9);
  std::vector<unsigned> seeded;
  for (unsigned i = 0; i < 4 * threads; ++i) seeded.push_back(unsigned(mixed(i)));
  MUST(cudaMemcpy(in.data(), seeded.data(), seeded.size() * sizeof(unsigned), cudaMemcpyHostToDevice));

  print_hash("bar.arrive and bar.sync", producer_and_consumer);
  print_hash("barriers of the whole block, and exit", whole_block);
  mbarrier_states<<<1, 1>>>(states.data());
  states.print("states of an mbarrier");
  print_hash("phases of an mbarrier", mbarrier_phases);
  print_hash("cp.async", small_copies, in.data());
  print_hash("cp.async.bulk and cp.reduce.async.bulk", bulk_copies, in.data());
  for (const unsigned wanted : {0, 1}) {
    trap_if<<<1, 1>>>(wanted);
    SHOW(cudaDeviceSynchronize());
  }
}
