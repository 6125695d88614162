// Memory as kernels see it: atomics, fences, variables, the heap, local arrays and printf.
#include <thread>

#include "report.cuh"

using word = unsigned long long;

__device__ unsigned number() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// Operations whose final value does not depend on their order.
template <class T>
__global__ void contend(T* cells) {
  const T value = static_cast<T>(mixed(number()));
  atomicAdd(cells + 0, value);
  atomicMin(cells + 1, value);
  atomicMax(cells + 2, value);
  atomicOr(cells + 3, static_cast<T>(1U << mixed(number()) % 23));
  atomicXor(cells + 4, value);
  atomicAdd_system(cells + 5, value);
  atomicXor_system(cells + 6, value);
  for (T seen = 0, expected = 1; seen != expected;) {
    expected = seen;
    seen = atomicCAS(cells + 7, expected, expected + 3);
  }
  __shared__ T in_block[2];
  if (threadIdx.x == 0) in_block[0] = in_block[1] = static_cast<T>(-1);
  __syncthreads();
  atomicAdd_block(in_block, value);
  atomicAnd_block(in_block + 1, value | static_cast<T>(0x5555aaaa));
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(cells + 8, in_block[0] ^ in_block[1]);
}

__global__ void wrap_around(unsigned* out) {
  __shared__ unsigned cell;
  const unsigned edges[] = {0, 1, 2, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
  for (const unsigned start : edges) {
    for (const unsigned operand : edges) {
      for (unsigned* const place : {&cell, out++}) {
        *place = start;
        *out++ = atomicInc(place, operand);
        *out++ = atomicExch(place, start);
        *out++ = atomicDec(place, operand);
        *out++ = atomicExch(place, start);
        *out++ = atomicSub(place, operand);
        *out++ = atomicSub(reinterpret_cast<int*>(place), static_cast<int>(operand));
        *out++ = atomicCAS(place, start, operand);
      }
    }
  }
}

__global__ void count(unsigned* counters, double* sum) {
  atomicInc(counters, 1000);
  atomicDec(counters + 1, 777);
  atomicAdd(counters + 2, 1);
  atomicAdd(sum, 0.5);
}

void across_streams_and_threads() {
  const results<unsigned> counters(3);
  const results<double> sum(1);
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&] {
      cudaStream_t stream;
      MUST(cudaStreamCreate(&stream));
      for (int turn = 0; turn < 10; ++turn) count<<<8, 128, 0, stream>>>(counters.data(), sum.data());
      MUST(cudaStreamSynchronize(stream));
      MUST(cudaStreamDestroy(stream));
    });
  }
  for (std::thread& thread : threads) thread.join();
  counters.print("counters across streams and threads");
  sum.print("sum across streams and threads");
}

__device__ unsigned finished_blocks;

__global__ void last_block_sums(volatile unsigned* parts, unsigned* total) {
  parts[blockIdx.x] = static_cast<unsigned>(mixed(blockIdx.x));
  __threadfence();
  if (atomicInc(&finished_blocks, gridDim.x - 1) != gridDim.x - 1) return;
  for (unsigned i = 0; i < gridDim.x; ++i) *total += parts[i];
}

__device__ int initialized[3] = {1, 2, 3};
__constant__ int table[4] = {10, 20, 30, 40};
static __constant__ int scale;
__device__ int* pointer_variable;
__managed__ int managed = 7;

__global__ void use_variables() {
  initialized[threadIdx.x] += table[threadIdx.x + 1] * scale + managed;
  pointer_variable[threadIdx.x] = initialized[threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0) managed *= 2;
}

void variables() {
  const results<int> out(3);
  int* const address = out.data();
  const int values[] = {5, 6};
  MUST(cudaMemcpyToSymbol(table, values, sizeof values, 2 * sizeof(int)));
  MUST(cudaMemcpyToSymbol(scale, values, sizeof(int)));
  MUST(cudaMemcpyToSymbol(pointer_variable, &address, sizeof address));
  managed += 1;
  use_variables<<<1, 3>>>();
  out.print("variables");
  int last = 0;
  MUST(cudaMemcpyFromSymbol(&last, initialized, sizeof last, 2 * sizeof(int)));
  VALUE(last);
  VALUE(managed);
}

struct shape {
  __device__ virtual ~shape() {}
  __device__ virtual unsigned area() const = 0;
};

struct square : shape {
  __device__ explicit square(unsigned length) : side(length) {}
  __device__ unsigned area() const override { return side * side; }
  unsigned side;
};

__global__ void build(shape** shapes, unsigned** lists) {
  shapes[number()] = new square(number());
  lists[number()] = static_cast<unsigned*>(malloc((number() + 1) * sizeof(unsigned)));
  for (unsigned i = 0; i <= number(); ++i) lists[number()][i] = i * i;
}

__global__ void consume(shape** shapes, unsigned** lists, unsigned* out) {
  const unsigned other = number() ^ 33;
  out[number()] = shapes[other]->area() + lists[other][other / 2] +
                  static_cast<unsigned>(reinterpret_cast<size_t>(lists[other]) % 16);
  delete shapes[other];
  free(lists[other]);
}

__global__ void try_malloc(size_t bytes, void** block, int* granted) {
  free(*block);
  *block = malloc(bytes);
  *granted = *block != nullptr;
}

void heap() {
  const results<shape*> shapes(128);
  const results<unsigned*> lists(128);
  const results<unsigned> out(128);
  build<<<2, 64>>>(shapes.data(), lists.data());
  consume<<<4, 32>>>(shapes.data(), lists.data(), out.data());
  out.print_hash("heap objects across kernels");
  const results<void*> block(1);
  const results<int> granted(4);
  int* next = granted.data();
  for (const size_t megabytes : {12, 12, 1 << 30, 40}) try_malloc<<<1, 1>>>(megabytes << 20, block.data(), next++);
  granted.print("12, 12, 2^30 and 40 MB from a heap of 32");
}

template <unsigned Words>
__global__ void local_array(unsigned* out, unsigned stride, bool with_barrier) {
  unsigned cells[Words];
  for (unsigned i = 0; i < Words; i += stride) cells[i] = i * number();
  if (with_barrier) __syncthreads();
  for (unsigned i = 0; i < 50; ++i) out[number()] += cells[mixed(i + number()) % (Words / stride) * stride];
}

__global__ void address_spaces(int* global) {
  __shared__ int shared[2];
  extern __shared__ int dynamic[];
  int local[2] = {};
  __syncthreads();
  int* const pointers[] = {global, initialized, shared + 1, dynamic, local + 1};
  for (int i = 0; i < 5; ++i)
    global[5 * threadIdx.x + i] = 100 * __isGlobal(pointers[i]) + 10 * __isShared(pointers[i]) + __isLocal(pointers[i]);
  const auto offset = static_cast<unsigned>(__cvta_generic_to_shared(shared + 1));
  if (threadIdx.x == 0) global[10] = __cvta_shared_to_generic(offset) == shared + 1;
}

__global__ void clocks(int* out) {
  const long long start = clock64();
  const auto short_start = static_cast<unsigned>(clock());
  while (clock64() - start < 100000) {
  }
  *out = static_cast<unsigned>(clock()) - short_start >= 50000;
}

__global__ void print(int* returned) {
  returned[0] = printf("no arguments\n");
  returned[1] = printf("%d %5u %-4x| %#o %c %s %lld %llu %hd %ld %%\n", -1, 2U, 255, 8, 'c', "text", -(1LL << 40),
                       ~0ULL, short{-3}, 4L);
  returned[2] = printf("%f %.2e %g %10.3f %+G %a\n", 0.1F, 12345.678, 1e-10, -2.5, 1e20, 0.75);
  printf("%s|%8s|%.2s|%05d|% d", "", "right", "cut", 42, 7);
  printf("\n");
  printf("%c", 'x');
  printf("%s\n", "a line");
}

__global__ void print_lanes() { printf("lane %u\n", threadIdx.x); }

void printing() {
  const results<int> returned(3);
  print<<<1, 1>>>(returned.data());
  print_lanes<<<1, 3>>>();
  printf("the host's text comes first until it waits\n");
  MUST(cudaDeviceSynchronize());
  returned.print("printf returns");
}

template <class T>
void contention(const char* name) {
  const results<T> cells(9);
  contend<<<16, 96>>>(cells.data());
  cells.print(name);
}

int main() {
  MUST(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  contention<int>("int");
  contention<unsigned>("unsigned");
  contention<word>("unsigned long long");
  const results<unsigned> wrapped(49 * 15);
  wrap_around<<<1, 1>>>(wrapped.data());
  wrapped.print_hash("wrap-around");
  across_streams_and_threads();

  const results<unsigned> parts(500);
  const results<unsigned> total(1);
  for (int turn = 0; turn < 3; ++turn) last_block_sums<<<500, 1>>>(parts.data(), total.data());
  total.print("the last block sums");

  variables();
  heap();
  for (const bool with_barrier : {false, true}) {
    const results<unsigned> out(2 * 40);
    local_array<128 * 1024 / 4><<<2, 40>>>(out.data(), 61, with_barrier);
    out.print_hash("128 KB of local memory");
  }
  const results<int> spaces(11);
  address_spaces<<<1, 2, 4>>>(spaces.data());
  spaces.print("address spaces");
  const results<int> advanced(1);
  clocks<<<1, 1>>>(advanced.data());
  advanced.print("the clocks advance together");
  printing();
}
