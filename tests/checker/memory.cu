#include <thrust/device_ptr.h>
#include <thrust/fill.h>

#include <cstring>
#include <vector>

#include "cases.cuh"

__global__ void store(char* data, int index) {
  data[index] = 1;  // one_byte_past_the_end before_the_start freed_buffer vector_of_the_host local_of_the_host
}

__global__ void copy(const int* in, int* out) {
  out[threadIdx.x] = in[threadIdx.x];  // unwritten_buffer partly_copied partly_filled_by_thrust
}

CASE(one_byte_past_the_end, "out of bounds") {
  char* data = nullptr;
  cudaMalloc(&data, 13);  // one_byte_past_the_end
  store<<<1, 1>>>(data, faulty ? 13 : 12);
}

CASE(before_the_start, "out of bounds") { store<<<1, 1>>>(zeros<char>(256), faulty ? -1 : 0); }

__global__ void two_arrays(int* out, int last) {
  __shared__ int first[32], second[32];  // static_shared_array
  first[threadIdx.x] = second[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = first[last] + second[threadIdx.x];  // static_shared_array
}
CASE(static_shared_array, "out of bounds") { two_arrays<<<1, 32>>>(zeros(32), faulty ? 32 : 31); }

extern __shared__ int dynamic_words[];
__global__ void fill_dynamic() {
  dynamic_words[threadIdx.x] = 1;  // dynamic_shared_array
}
CASE(dynamic_shared_array, "out of bounds") {
  fill_dynamic<<<1, 32, faulty ? 32 : 128>>>();  // dynamic_shared_array
}

__device__ int table[8];  // device_array
__constant__ int offsets[2] = {0, 1};
__managed__ int result;
__global__ void look_up(int index) {
  result += table[index + offsets[1]];  // device_array
}
CASE(device_array, "out of bounds") { look_up<<<1, 1>>>(faulty ? 7 : 6); }

__global__ void use_heap(int* out, int index) {
  int* own = new int[4];  // kernel_heap_array
  own[index] = 1;         // kernel_heap_array
  out[threadIdx.x] = own != nullptr ? 1 : 0;
  delete[] own;
}
CASE(kernel_heap_array, "out of bounds") { use_heap<<<1, 2>>>(zeros(2), faulty ? 4 : 3); }

__global__ void copy_bytes(char* to, const char* from, size_t bytes) {
  memcpy(to, from, bytes);  // copy_in_a_kernel
}
CASE(copy_in_a_kernel, "out of bounds") { copy_bytes<<<1, 1>>>(zeros<char>(20), zeros<char>(24), faulty ? 21 : 20); }

CASE(long_copy, "out of bounds") {
  const int values[9] = {};
  cudaMemcpy(zeros(8), values, faulty ? 36 : 32, cudaMemcpyHostToDevice);  // long_copy
}

CASE(long_set, "out of bounds") {
  cudaMemset(zeros(8) + 4, 0, faulty ? 17 : 16);  // long_set
}

CASE(long_copy_to_symbol, "out of bounds") {
  const int values[3] = {};
  cudaMemcpyToSymbol(offsets, values, faulty ? 12 : 8);  // long_copy_to_symbol
}

CASE(unwritten_buffer, "uninitialized") {
  int* in = nullptr;
  cudaMalloc(&in, 128);  // unwritten_buffer
  if (!faulty) cudaMemset(in, 0, 128);
  copy<<<1, 32>>>(in, zeros(32));
}

CASE(partly_copied, "uninitialized") {
  const std::vector<int> values(32);
  int* in = nullptr;
  cudaMalloc(&in, 128);
  cudaMemcpy(in, values.data(), faulty ? 32 : 128, cudaMemcpyHostToDevice);
  copy<<<1, 32>>>(in, zeros(32));
}

CASE(partly_filled_by_thrust, "uninitialized") {
  int* in = nullptr;
  cudaMalloc(&in, 128);
  thrust::fill_n(thrust::device_pointer_cast(in), faulty ? 31 : 32, 7);
  copy<<<1, 32>>>(in, zeros(32));
}

CASE(thrust_in_another_stream, "race") {
  int* data = zeros(32);
  int* out = zeros(32);
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, faulty ? cudaStreamNonBlocking : cudaStreamDefault);
  cudaDeviceSynchronize();
  copy<<<1, 32, 0, stream>>>(data, out);                     // thrust_in_another_stream
  thrust::fill_n(thrust::device_pointer_cast(data), 32, 7);  // thrust_in_another_stream
}

__global__ void left_by_an_earlier_block(int* out, bool faulty) {
  __shared__ int tile[32];
  if (!faulty || blockIdx.x == 0) tile[threadIdx.x] = 1;
  __syncthreads();
  out[blockIdx.x * 32 + threadIdx.x] = tile[31 - threadIdx.x];  // unwritten_shared
}
CASE(unwritten_shared, "uninitialized") { left_by_an_earlier_block<<<64, 32>>>(zeros(2048), faulty); }

__global__ void tally(int* total) {
  atomicAdd(total, 1);  // unwritten_counter
}
CASE(unwritten_counter, "uninitialized") {
  int* total = nullptr;
  cudaMalloc(&total, sizeof(int));
  if (!faulty) cudaMemset(total, 0, sizeof(int));
  tally<<<1, 32>>>(total);
}

struct padded {
  char tag;
  double value;
  int count;
};
__global__ void set_members(padded* record, bool faulty) {
  record->tag = 1;
  if (!faulty) record->value = 2;
  record->count = 3;
}
__global__ void copy_record(const padded* in, padded* out) { *out = *in; }
__global__ void add_members(const padded* record, double* out) {
  const padded copy = *record;  // member_but_not_padding
  *out = copy.tag + copy.value + copy.count;
}
CASE(member_but_not_padding, "uninitialized") {
  padded* records = nullptr;
  cudaMalloc(&records, 2 * sizeof(padded));
  set_members<<<1, 1>>>(records, faulty);
  copy_record<<<1, 1>>>(records, records + 1);
  add_members<<<1, 1>>>(records + 1, zeros<double>(1));
}

CASE(freed_buffer, "use after free") {
  char* data = nullptr;
  cudaMalloc(&data, 64);       // freed_buffer
  if (faulty) cudaFree(data);  // freed_buffer
  store<<<1, 1>>>(data, 0);
}

CASE(copy_from_freed, "use after free") {
  int* data = zeros(1);
  int value = 0;
  if (faulty) cudaFree(data);                                      // copy_from_freed
  cudaMemcpy(&value, data, sizeof value, cudaMemcpyDeviceToHost);  // copy_from_freed
}

CASE(freed_twice, "use after free") {
  int* data = zeros(1);
  cudaFree(data);              // freed_twice
  if (faulty) cudaFree(data);  // freed_twice
}

CASE(freed_in_the_middle, "use after free") {
  cudaFree(zeros(8) + (faulty ? 4 : 0));  // freed_in_the_middle
}

__global__ void free_in_kernel(int** out, bool faulty) {
  int* own = *out = static_cast<int*>(malloc(sizeof(int)));  // freed_in_a_kernel
  if (faulty) free(own);                                     // freed_in_a_kernel
  atomicExch(own, 1);                                        // freed_in_a_kernel
}
CASE(freed_in_a_kernel, "use after free") { free_in_kernel<<<1, 1>>>(zeros<int*>(1), faulty); }

CASE(vector_of_the_host, "host pointer") {
  static std::vector<char> data(64);
  if (!faulty) cudaHostRegister(data.data(), data.size(), cudaHostRegisterDefault);
  store<<<1, 1>>>(data.data(), 3);
}

CASE(local_of_the_host, "host pointer") {
  char data[4] = {};
  store<<<1, 1>>>(faulty ? data : zeros<char>(4), 3);
  cudaDeviceSynchronize();
}

struct view {
  int local[20];
  const int* values;
};
__global__ void read_view(const view given, int* out) {
  *out = given.local[*out] + given.values[1];  // global_of_the_host
}
int values_of_the_host[4];
CASE(global_of_the_host, "host pointer") {
  read_view<<<1, 1>>>({{}, faulty ? values_of_the_host : zeros(4)}, zeros(1));
}

__global__ void load_wide(const float* in, float* out) {
  const float4 four = *reinterpret_cast<const float4*>(in);  // odd_float4
  *out = four.x + four.y + four.z + four.w;
}
CASE(odd_float4, "misaligned") { load_wide<<<1, 1>>>(zeros<float>(8) + (faulty ? 1 : 4), zeros<float>(1)); }

__global__ void carve(double* out, int floats) {
  auto* doubles = reinterpret_cast<double*>(dynamic_words + floats);
  doubles[threadIdx.x] = 1;  // doubles_after_floats
  __syncthreads();
  out[threadIdx.x] = doubles[1 - threadIdx.x];
}
CASE(doubles_after_floats, "misaligned") { carve<<<1, 2, 64>>>(zeros<double>(2), faulty ? 3 : 4); }

CASE(odd_atomic, "misaligned") { tally<<<1, 1>>>(reinterpret_cast<int*>(zeros<char>(8) + (faulty ? 2 : 4))); }
