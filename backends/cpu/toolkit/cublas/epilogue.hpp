// What cuBLASLt does with a product's sums before it stores them.
#pragma once

#include <mutex>

#include "lt_descriptors.hpp"
#include "product.hpp"

namespace lockstep::detail::cpu::blas {

/// The bits of a `cublasLtEpilogue_t`.
enum epilogue_part : unsigned {
  relu = 2,
  adds_bias = 4,
  relu_gradient = 8,
  bias_gradient = 16,
  gelu = 32,
  gelu_gradient = 64,
  has_aux = 128,
  sums_a = 256,
  sums_b = 512,
  uses_bias = adds_bias | bias_gradient | sums_a | sums_b,
};

class epilogue {
 public:
  /// Names the memory that it will touch.
  epilogue(const library_run& run, const product_description& asked, const product& whole);

  void operator()(const tile& part);
  /// After the last tile.
  void finish() const;

 private:
  [[nodiscard]] bool has(unsigned parts) const { return (asked_.epilogue & parts) != 0; }
  template <class Real>
  void apply(const tile& part);
  void sum_input() const;

  const product_description& asked_;
  const product& whole_;
  matrices bias_, aux_;  ///< A ReLU's `aux_` is bits, taken as bytes.
  float d_scale_;
  std::mutex mutex_;
  float greatest_ = 0;
};

/// A float in device memory, or 1 if there is none.
float scale_at(const library_run& run, const void* address);

}  // namespace lockstep::detail::cpu::blas
