// Cases in which each thread of a grid returns a number.
#pragma once

#include <cstring>

#include "report.cuh"

using bits = unsigned long long;

/// Runs the statements in two blocks of the given shape, and prints a hash of what the threads return.
#define THREAD_CASE(name, block, ...) run_threads(name, block, [] __device__() -> bits { __VA_ARGS__ })

__device__ inline unsigned rank_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

template <class Case>
__global__ void run_case(bits* out, Case body) {
  out[blockIdx.x * blockDim.x * blockDim.y * blockDim.z + rank_in_block()] = body();
}

template <class Case>
void run_threads(const char* name, dim3 block, Case body) {
  results<bits> out(2 * block.x * block.y * block.z);
  run_case<<<2, block>>>(out.data(), body);
  out.print_hash(name);
}

/// Mixes the bits of its arguments, in order.
__host__ __device__ inline bits digest() { return 0; }

template <class T, class... Rest>
__host__ __device__ bits digest(const T& value, const Rest&... rest) {
  bits words[(sizeof(T) + 7) / 8] = {};
  memcpy(words, &value, sizeof(T));
  bits hash = digest(rest...);
  for (const bits word : words) hash = mixed(hash ^ word);
  return hash;
}

/// Of many magnitudes, so that a sum shows the order of its terms.
__host__ __device__ inline float uneven_float(bits random) {
  return static_cast<float>(static_cast<int>(random % 0x1000000) - 0x800000) / static_cast<float>(1 << (random >> 60));
}

/// The calling thread's inputs.
__device__ inline bits own_bits(unsigned item = 0) { return mixed((item * 64 + blockIdx.x) * 1024 + rank_in_block()); }
__device__ inline unsigned own_int(unsigned item = 0) { return static_cast<unsigned>(own_bits(item)); }
__device__ inline float own_float(unsigned item = 0) { return uneven_float(own_bits(item)); }

/// Neither associative nor commutative: its result records the whole order of a reduction or scan.
struct trace_order {
  __host__ __device__ unsigned operator()(unsigned a, unsigned b) const {
    return (a ^ a >> 15) * 2654435761U + b * 40503U;
  }
};
