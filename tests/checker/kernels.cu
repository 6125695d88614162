// Faults of local arrays, members, indices, and of what the runtime does for a thread.
#include <cuda_pipeline.h>
#include <curand_kernel.h>

#include "cases.cuh"

__global__ void index_local(int* out, int last) {
  int own[8];
  for (int i = 0; i <= last; ++i) own[i] = i;  // local_array
  *out = own[*out];
}
CASE(local_array, "out of bounds") { index_local<<<1, 1>>>(zeros(1), faulty ? 8 : 7); }

template <int Count>
__global__ void unroll_local(int* out) {
  int own[4];
#pragma unroll
  for (int i = 0; i < Count; ++i) own[i] = out[i];  // unrolled_local_array
  *out = own[0] + own[3];
}
CASE(unrolled_local_array, "out of bounds") { (faulty ? unroll_local<6> : unroll_local<4>)<<<1, 1>>>(zeros(6)); }

__device__ __noinline__ void number(unsigned* words, int count) {
  for (int i = 0; i < count; ++i) words[i] = i;  // local_array_in_a_call
}
__global__ void pass_local(unsigned* out, int count) {
  unsigned own[32];
  number(own + 24, count);
  *out = own[24];
}
CASE(local_array_in_a_call, "out of bounds") { pass_local<<<1, 1>>>(zeros<unsigned>(1), faulty ? 16 : 8); }

template <int Alignment>
__global__ void load_local_wide(uint4* out, int count) {
  alignas(Alignment) unsigned own[8];
  number(own, count);
  *out = *reinterpret_cast<uint4*>(own);  // under_aligned_local
}
CASE(under_aligned_local, "misaligned") {
  (faulty ? load_local_wide<4> : load_local_wide<16>)<<<1, 1>>>(zeros<uint4>(1), 8);
}

__global__ void use_union(int* out) {
  __shared__ union {
    int few[16];
    double many[64];
  } either;
  either.few[threadIdx.x] = 1;  // member_of_a_shared_union
  __syncthreads();
  out[threadIdx.x] = either.few[0];
}
CASE(member_of_a_shared_union, "out of bounds") { use_union<<<1, faulty ? 17 : 16>>>(zeros(17)); }

__global__ void twice(const int* in, int* out) {
  out[threadIdx.x] = 2 * in[threadIdx.x];  // one_unwritten_byte
}
CASE(one_unwritten_byte, "uninitialized") {
  int* in = nullptr;
  cudaMalloc(&in, 128);
  cudaMemset(in, 0, faulty ? 127 : 128);
  twice<<<1, 32>>>(in, zeros(32));
}

template <class Index>
__global__ void mark_row(char* data, Index row, Index width) {
  data[row * width] = 1;  // index_overflows
}
CASE(index_overflows, "out of bounds") {
  char* data = nullptr;
  cudaMalloc(&data, (size_t{1} << 31) + 1);  // index_overflows
  faulty ? mark_row<int><<<1, 1>>>(data, 1 << 19, 4096) : mark_row<size_t><<<1, 1>>>(data, 1 << 19, 4096);
}

__global__ void load_by_ptx(const int* in, int* out) {
  asm("ld.global.s32 %0, [%1];" : "=r"(*out) : "l"(in));  // load_in_ptx
}
CASE(load_in_ptx, "out of bounds") { load_by_ptx<<<1, 1>>>(zeros(4) + (faulty ? 4 : 3), zeros(1)); }

__global__ void seed(curandState* states) {
  curand_init(1, threadIdx.x, 0, &states[threadIdx.x]);  // state_past_the_end
}
CASE(state_past_the_end, "out of bounds") { seed<<<1, faulty ? 5 : 4>>>(zeros<curandState>(4)); }

__global__ void stage(const int* in, int* out, bool waits, bool meets) {
  __shared__ int tile[64];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4);  // copy_not_awaited copy_awaited_by_another
  __pipeline_commit();
  if (waits) __pipeline_wait_prior(0);
  if (meets) __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x];  // copy_not_awaited copy_awaited_by_another
}
CASE(copy_not_awaited, "race") { stage<<<1, 64>>>(zeros(64), zeros(64), !faulty, true); }
CASE(copy_awaited_by_another, "race") { stage<<<1, 64>>>(zeros(64), zeros(64), true, !faulty); }

__global__ void fetch(cudaTextureObject_t texture, int* out) {
  out[threadIdx.x] = tex1Dfetch<int>(texture, 31 - threadIdx.x);  // texture_of_the_output
}
CASE(texture_of_the_output, "race") {
  cudaResourceDesc memory{};
  memory.resType = cudaResourceTypeLinear;
  memory.res.linear = {zeros(32), cudaCreateChannelDesc<int>(), 32 * sizeof(int)};
  const cudaTextureDesc how{};
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &memory, &how, nullptr);
  fetch<<<1, 32>>>(texture, faulty ? static_cast<int*>(memory.res.linear.devPtr) : zeros(32));
}
