// Times a kernel beside its plain loop, and beside OpenCL if the build has that, after checking that they agree.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <span>

#include "timing.hpp"
#ifdef LOCKSTEP_BENCH_SOURCES
#include "opencl.hpp"
#endif

namespace bench {

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::exit(1);
}

/// Small whole numbers, so that most sums of floats are exact in any order.
template <class T>
T* random_array(std::size_t size, unsigned limit) {
  static std::minstd_rand random;
  T* values = nullptr;
  require(cudaMallocManaged(&values, size * sizeof(T)) == cudaSuccess, "allocation");
  std::generate_n(values, size, [&] { return static_cast<T>(random() % limit); });
  return values;
}

template <class Work>
double least_microseconds(Work work) {
  return 1000 * lockstep::program::time_runs(work, std::chrono::milliseconds(200), 5).quantile(0);
}

template <class T>
bool agree(const T* a, const T* b, std::size_t size) {
  return std::equal(a, a + size, b, [](T x, T y) {
    return x == y || (std::is_floating_point_v<T> &&
                      std::fabs(static_cast<double>(x - y)) < 1e-3 * std::fabs(static_cast<double>(y)) + 1e-6);
  });
}

/// A kernel whose last parameter is its output, with a launch's shape.
template <class... Parameters>
struct launch {
  const char* name;
  void (*kernel)(Parameters...);
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;

  void on_lockstep(Parameters... arguments) const { kernel<<<grid, block, shared_bytes>>>(arguments...); }

  bool on_opencl([[maybe_unused]] Parameters... arguments) const;
};

#define BENCH_LAUNCH(kernel, ...) bench::launch_of(#kernel, kernel, __VA_ARGS__)

template <class... Parameters>
launch<Parameters...> launch_of(const char* name, void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                std::size_t shared_bytes = 0) {
  return {name, kernel, grid, block, shared_bytes};
}

#ifdef LOCKSTEP_BENCH_SOURCES
inline opencl& peer() {
  static opencl only{LOCKSTEP_BENCH_SOURCES "/primitive_kernels.cuh", LOCKSTEP_BENCH_SOURCES "/image_kernels.cuh",
                     LOCKSTEP_BENCH_SOURCES "/simulation_kernels.cuh"};
  return only;
}
#endif

template <class... Parameters>
bool launch<Parameters...>::on_opencl([[maybe_unused]] Parameters... arguments) const {
#ifdef LOCKSTEP_BENCH_SOURCES
  return peer().run(name, grid, block, arguments...);
#else
  return false;
#endif
}

/// The rows whose titles hold `wanted`, and their geometric mean.
class table {
 public:
  explicit table(const char* wanted) : wanted_(wanted) {
    std::printf("%-28s %10s %10s %8s %8s\n", "", "kernel us", "loop us", "ratio", "Intel");
  }
  table(const table&) = delete;
  table& operator=(const table&) = delete;
  ~table() {
    if (rows_ != 0) std::printf("%-28s %30.2f\n\n", "geometric mean", std::exp(logarithms_ / rows_));
  }

  /// The output has `size` elements. `loop` takes it, and the kernel takes `inputs` and then it.
  template <class T, class Launch, class Loop, class... Inputs>
  void compare(const char* title, std::size_t size, const Launch& launch, Loop loop, Inputs... inputs) {
    if (std::strstr(title, wanted_) == nullptr) return;
    T* const outputs[] = {random_array<T>(size, 1), random_array<T>(size, 1), random_array<T>(size, 1)};
    const auto by_loop = [&] { loop(outputs[0]); };
    const auto by_kernel = [&] {
      launch.on_lockstep(inputs..., outputs[1]);
      require(cudaDeviceSynchronize() == cudaSuccess, title);
    };
    const auto by_opencl = [&] { return launch.on_opencl(inputs..., outputs[2]); };
    by_loop();
    by_kernel();
    require(agree(outputs[1], outputs[0], size), title);
    const bool has_peer = by_opencl();
    require(!has_peer || agree(outputs[2], outputs[0], size), "OpenCL's result");

    const double kernel_time = least_microseconds(by_kernel);
    const double loop_time = least_microseconds(by_loop);
    std::printf("%-28s %10.1f %10.1f %8.2f", title, kernel_time, loop_time, kernel_time / loop_time);
    if (has_peer) std::printf(" %8.2f", least_microseconds(by_opencl) / loop_time);
    std::puts("");
    logarithms_ += std::log(kernel_time / loop_time);
    ++rows_;
    for (T* output : outputs) require(cudaFree(output) == cudaSuccess, "freeing");
  }

 private:
  const char* wanted_;
  double logarithms_ = 0;
  int rows_ = 0;
};

}  // namespace bench
