// Block shapes, barriers, early returns and shared memory.
#include "report.cuh"

__device__ unsigned rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
__device__ unsigned threads() { return blockDim.x * blockDim.y * blockDim.z; }
__device__ unsigned block_number() { return blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z); }
__device__ unsigned& own(unsigned* out) { return out[block_number() * threads() + rank()]; }

__device__ unsigned indices() {
  return threadIdx.x + 1031 * threadIdx.y + 65537 * threadIdx.z + 7 * blockIdx.x + 77777 * blockIdx.y +
         9999991 * blockIdx.z;
}

__global__ void without_barriers(unsigned* out) { own(out) = indices(); }

__global__ void reverse(unsigned* out) {
  __shared__ unsigned tile[1024];
  tile[rank()] = indices();
  __syncthreads();
  own(out) = tile[threads() - 1 - rank()] * 3 + indices();
}

__device__ __noinline__ unsigned rotate(unsigned value, unsigned depth) {
  __shared__ unsigned ring[1024];
  ring[rank()] = value;
  __syncthreads();
  value = ring[(rank() + depth + 1) % threads()];
  __syncthreads();
  return depth == 0 ? value : rotate(value * 5 + rank(), depth - 1) + depth;
}

__global__ void in_calls(unsigned* out) { own(out) = rotate(indices(), 3); }

__global__ void only_in_later_blocks(unsigned* out) {
  unsigned value = indices();
  for (unsigned turn = 0; turn < block_number() % 3; ++turn) value = rotate(value, turn);
  own(out) = value;
}

__global__ void tallies(unsigned* out) {
  const int odd = static_cast<int>(mixed(indices()) % 3) - 1;
  unsigned value = __syncthreads_count(odd);
  value = value * 2 + (__syncthreads_and(odd) != 0);
  value = value * 2 + (__syncthreads_and(-5) != 0);
  value = value * 2 + (__syncthreads_or(rank() == threads() - 1) != 0);
  value = value * 2 + (__syncthreads_or(0) != 0);
  own(out) = value;
}

__device__ bool leaves(unsigned thread) {
  const unsigned way = block_number() % 4;
  return way == 0   ? thread == 0
         : way == 1 ? thread < threads() / 2
         : way == 2 ? thread > threads() / 2
                    : thread % 3 != 1;
}

__global__ void early_returns(unsigned* out) {
  __shared__ unsigned tile[1024];
  if (leaves(rank())) return;
  tile[rank()] = indices();
  __syncthreads();
  unsigned other = (rank() + 1) % threads();
  while (leaves(other)) other = (other + 1) % threads();
  own(out) = tile[other];
}

__global__ void tallies_after_returns(unsigned* out) {
  if (leaves(rank())) return;
  unsigned value = __syncthreads_count(1);
  value = value * 2 + (__syncthreads_and(1) != 0);
  own(out) = value * 2 + (__syncthreads_or(0) != 0);
}

__global__ void halving_returns(unsigned* out) {
  __shared__ unsigned sums[1024];
  sums[rank()] = indices();
  for (unsigned count = threads(); count > 1; count = (count + 1) / 2) {
    __syncthreads();
    if (rank() >= (count + 1) / 2) return;
    if (rank() < count / 2) sums[rank()] += sums[rank() + (count + 1) / 2];
  }
  own(out) = sums[0];
}

template <int Tag>
__device__ unsigned& shared_word() {
  __shared__ unsigned word;
  return word;
}

__global__ void one_variable_for_each_declaration(unsigned* out) {
  __shared__ char small[3];
  __shared__ __align__(128) char aligned[5];
  __shared__ double2 wide[3];
  if (rank() == 0) {
    shared_word<0>() = block_number();
    shared_word<1>() = 1000;
    small[2] = 1;
    aligned[4] = 2;
    wide[2].y = 3;
  }
  __syncthreads();
  const size_t misalignment = reinterpret_cast<size_t>(aligned) % 128 + reinterpret_cast<size_t>(wide) % 16;
  own(out) =
      shared_word<0>() + shared_word<1>() + small[2] + aligned[4] + static_cast<unsigned>(wide[2].y + misalignment);
}

extern __shared__ unsigned char dynamic_bytes[];

__global__ void dynamic_arrays_alias(unsigned* out) {
  extern __shared__ unsigned words[];
  __shared__ unsigned fixed[1024];
  words[rank()] = indices();
  fixed[rank()] = ~indices();
  __syncthreads();
  const unsigned other = threads() - 1 - rank();
  own(out) = dynamic_bytes[4 * other + 1] + fixed[other] + static_cast<unsigned>(reinterpret_cast<size_t>(words) % 16);
}

void run(const char* name, void (*kernel)(unsigned*)) {
  const dim3 grid(3, 2, 2);
  const dim3 shapes[] = {{1}, {33}, {1024}, {5, 7}, {1, 1024}, {3, 5, 7}, {2, 8, 64}};
  for (const dim3 shape : shapes) {
    const unsigned count = shape.x * shape.y * shape.z;
    const results<unsigned> out(12 * count);
    kernel<<<grid, shape, 4 * count>>>(out.data());
    printf("%u x %u x %u, ", shape.x, shape.y, shape.z);
    out.print_hash(name);
  }
}

int main() {
  run("without barriers", without_barriers);
  run("reverse", reverse);
  run("barriers in calls", in_calls);
  run("barriers only in later blocks", only_in_later_blocks);
  run("tallies", tallies);
  run("early returns", early_returns);
  run("tallies after returns", tallies_after_returns);
  run("halving returns", halving_returns);
  run("one variable for each declaration", one_variable_for_each_declaration);
  run("dynamic arrays alias", dynamic_arrays_alias);
}
