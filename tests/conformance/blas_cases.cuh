// Operands for the programs on cuBLAS. They are small integers, so that no result depends on the order of a sum.
#pragma once

#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <unistd.h>

#include <cmath>
#include <cstring>

#include "report.cuh"

/// The standard output. What the library itself prints there goes to the standard error.
inline FILE* const out = [] {
  FILE* const kept = fdopen(dup(1), "w");
  setvbuf(kept, nullptr, _IOLBF, 0);
  dup2(2, 1);
  return kept;
}();

#define STATUS(...) fprintf(out, "%s: %s\n", #__VA_ARGS__, cublasGetStatusName(__VA_ARGS__))
#define NUMBER(...) fprintf(out, "%s = %g\n", #__VA_ARGS__, static_cast<double>(__VA_ARGS__))

struct number_type {
  const char* name;
  cudaDataType code;
  int parts;
  int part_bytes;
  void (*store)(void*, double);
  double (*load)(const void*);
};

template <class Part, class Wide = Part>
constexpr number_type type_of(const char* name, cudaDataType code, int parts = 1) {
  return {name,
          code,
          parts,
          sizeof(Part),
          [](void* place, double value) { *static_cast<Part*>(place) = Part(static_cast<Wide>(value)); },
          [](const void* place) -> double { return static_cast<Wide>(*static_cast<const Part*>(place)); }};
}

inline const number_type f16 = type_of<__half, float>("f16", CUDA_R_16F);
inline const number_type bf16 = type_of<__nv_bfloat16, float>("bf16", CUDA_R_16BF);
inline const number_type f32 = type_of<float>("f32", CUDA_R_32F);
inline const number_type f64 = type_of<double>("f64", CUDA_R_64F);
inline const number_type c32 = type_of<float>("c32", CUDA_C_32F, 2);
inline const number_type c64 = type_of<double>("c64", CUDA_C_64F, 2);
inline const number_type i8 = type_of<signed char>("i8", CUDA_R_8I);
inline const number_type i32 = type_of<int>("i32", CUDA_R_32I);

inline unsigned long long folded(unsigned long long hash, long long value) {
  return mixed(hash + mixed(static_cast<unsigned long long>(value)));
}

/// An array with a copy on each side. Its numbers are 1 or 2 times a unit, so that division by them is exact too.
class operand {
 public:
  operand(const number_type& type, int count, int seed)
      : type(type), parts_(count * type.parts), first_(bytes()), host_(bytes()) {
    MUST(cudaMalloc(&device_, bytes()));
    for (int i = 0; i < count; ++i) {
      const unsigned long long bits = mixed(seed * 100000 + i);
      set(i * type.parts + static_cast<int>((bits >> 8) % type.parts), (bits & 1 ? 1 : 2) * (bits & 2 ? 1 : -1));
    }
    reset();
  }
  operand(const operand&) = delete;
  ~operand() { cudaFree(device_); }

  /// Changes a real or imaginary part of what `reset` gives.
  void set(int part, double value) { type.store(&first_[part * type.part_bytes], value); }
  void fill(double value) {
    for (int part = 0; part < parts_; ++part) set(part, value);
    reset();
  }
  void reset() {
    memcpy(host_.data(), first_.data(), bytes());
    MUST(cudaMemcpy(device_, first_.data(), bytes(), cudaMemcpyHostToDevice));
  }

  template <class T = void>
  T* device(int index = 0) const {
    return reinterpret_cast<T*>(device_ + index * type.parts * type.part_bytes);
  }
  template <class T = void>
  T* host(int index = 0) {
    return reinterpret_cast<T*>(&host_[index * type.parts * type.part_bytes]);
  }

  void fetch() { MUST(cudaMemcpy(host_.data(), device_, bytes(), cudaMemcpyDeviceToHost)); }
  double operator[](int part) const { return type.load(&host_[part * type.part_bytes]); }

  /// Of the host's copy, to the nearest 1/256: roots and quotients may differ in their last bits.
  unsigned long long host_hash() const {
    unsigned long long hash = 0;
    for (int part = 0; part < parts_; ++part) {
      const double value = (*this)[part];
      hash = folded(hash, std::isfinite(value) ? std::llround(value * 256) : 1ll << 60);
    }
    return hash;
  }
  unsigned hash() {
    fetch();
    return static_cast<unsigned>(host_hash());
  }

  void print(const char* name, int parts) {
    fetch();
    fprintf(out, "%s:", name);
    for (int part = 0; part < parts; ++part) fprintf(out, " %.7g", (*this)[part] + 0.0);
    fprintf(out, "\n");
  }

  const number_type& type;

 private:
  size_t bytes() const { return static_cast<size_t>(parts_) * type.part_bytes; }

  int parts_;
  std::vector<char> first_, host_;
  char* device_ = nullptr;
};

/// Addresses in device memory, for a batched call: `count` of them, `step` elements apart.
class addresses {
 public:
  addresses(const operand& of, int first, int step, int count) : table_(count) {
    std::vector<void*> values;
    for (int i = 0; i < count; ++i) values.push_back(of.device(first + i * step));
    MUST(cudaMemcpy(table_.data(), values.data(), count * sizeof(void*), cudaMemcpyHostToDevice));
  }
  template <class T>
  operator T* const*() const {
    return reinterpret_cast<T* const*>(table_.data());
  }

 private:
  results<void*> table_;
};
