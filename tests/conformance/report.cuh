// How the programs on the runtime and the execution model print what they find.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

/// Prints a call with its status, and the last error too where that is not the same.
#define SHOW(...) show_status(#__VA_ARGS__, (__VA_ARGS__))

/// Prints an expression with its value.
#define VALUE(...) printf("%s = %lld\n", #__VA_ARGS__, static_cast<long long>(__VA_ARGS__))

/// For a call that only sets the scene.
#define MUST(...) require_success(#__VA_ARGS__, (__VA_ARGS__))

inline void show_status(const char* call, cudaError_t status) {
  const cudaError_t last = cudaGetLastError();
  printf("%s: %s", call, cudaGetErrorName(status));
  if (last != status) printf(", last error %s", cudaGetErrorName(last));
  printf("\n");
}

inline void require_success(const char* call, cudaError_t status) {
  if (status == cudaSuccess) return;
  printf("%s failed: %s\n", call, cudaGetErrorName(status));
  exit(1);
}

/// Zeroed device memory for a kernel's results.
template <class T>
class results {
 public:
  explicit results(size_t count) : count_(count) {
    MUST(cudaMalloc(&data_, count * sizeof(T)));
    MUST(cudaMemset(data_, 0, count * sizeof(T)));
  }
  results(const results&) = delete;
  results& operator=(const results&) = delete;
  ~results() { cudaFree(data_); }

  T* data() const { return data_; }

  std::vector<T> read() const {
    std::vector<T> values(count_);
    MUST(cudaGetLastError());
    MUST(cudaMemcpy(values.data(), data_, count_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

  void print(const char* name) const {
    printf("%s:", name);
    for (const T value : read()) printf(" %lld", static_cast<long long>(value));
    printf("\n");
  }

  void print_hash(const char* name) const {
    unsigned long long hash = 0;
    for (const T value : read())
      hash = (hash ^ hash >> 29 ^ static_cast<unsigned long long>(value)) * 0x9e3779b97f4a7c15 + 1;
    printf("%s: %016llx\n", name, hash);
  }

 private:
  T* data_ = nullptr;
  size_t count_;
};

/// Well-mixed bits that depend only on `seed`.
__host__ __device__ inline unsigned long long mixed(unsigned long long seed) {
  seed = (seed + 1) * 0x9e3779b97f4a7c15;
  seed = (seed ^ seed >> 31) * 0xbf58476d1ce4e5b9;
  return seed ^ seed >> 29;
}
