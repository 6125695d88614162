#include "epilogue.hpp"

#include <cmath>
#include <numbers>

namespace lockstep::detail::cpu::blas {
namespace {

/// In the approximation by tanh.
template <class Real>
Real gelu_of(Real x, bool gradient) {
  constexpr auto cubic = static_cast<Real>(0.044715);
  constexpr Real slope = std::numbers::sqrt2_v<Real> * std::numbers::inv_sqrtpi_v<Real>;
  const Real half_sum = 1 / (1 + std::exp(-2 * slope * x * (1 + cubic * x * x)));  // (1 + tanh) / 2
  return gradient ? half_sum + 2 * x * half_sum * (1 - half_sum) * slope * (1 + 3 * cubic * x * x) : x * half_sum;
}

matrices bias_of(const product_description& asked, cudaDataType of_d) {
  const cudaDataType usual = of_d == CUDA_R_8I ? asked.of_factors : is_fp8(of_d) ? CUDA_R_16BF : of_d;
  return {asked.bias, asked.bias_type == usual_type ? usual : static_cast<cudaDataType>(asked.bias_type), 1,
          asked.bias_stride};
}

matrices aux_of(const product_description& asked, cudaDataType of_d) {
  if ((asked.epilogue & (relu | relu_gradient)) != 0)
    return {asked.aux, CUDA_R_8I, asked.aux_ld / 8, asked.aux_stride / 8};
  return {asked.aux, asked.aux_type == usual_type ? of_d : static_cast<cudaDataType>(asked.aux_type), asked.aux_ld,
          asked.aux_stride};
}

}  // namespace

float scale_at(const library_run& run, const void* address) {
  if (address == nullptr) return 1;
  use(run, matrix_at(address, CUDA_R_32F), 1, 1, false);
  return *static_cast<const float*>(address);
}

epilogue::epilogue(const library_run& run, const product_description& asked, const product& whole)
    : asked_(asked),
      whole_(whole),
      bias_(bias_of(asked, whole.d.first.type)),
      aux_(aux_of(asked, whole.d.first.type)),
      d_scale_(scale_at(run, asked.d_scale)) {
  for (index number = 0; number < whole.count; ++number) {
    if (has(uses_bias)) use(run, bias_[number], has(sums_b) ? whole.n : whole.m, 1, !has(adds_bias));
    if (has(has_aux))
      use(run, aux_[number], has(relu | relu_gradient) ? (whole.m + 7) / 8 : whole.m, whole.n, has(relu | gelu));
  }
  if (asked.greatest != nullptr) use(run, matrix_at(asked.greatest, CUDA_R_32F), 1, 1, true);
}

template <class Real>
void epilogue::apply(const tile& part) {
  const cudaDataType working = whole_.working;
  const index rows = part.rows;
  std::vector<Real> bias(static_cast<std::size_t>(rows)), before(bias.size());
  const matrix own_bias = bias_[part.number].from(part.first_row, 0);
  if (has(adds_bias)) convert(matrix_at(bias.data(), working), own_bias, rows, 1);
  float greatest = 0;
  for (index column = 0; column < part.columns; ++column) {
    Real* const x = &part.sums.at<Real>(0, column);
    const matrix aux =
        aux_[part.number].from(part.first_row / (has(relu | relu_gradient) ? 8 : 1), part.first_column + column);
    const auto for_rows = [&](bool wanted, auto change) {
      for (index row = 0; wanted && row < rows; ++row) change(x[row], static_cast<std::size_t>(row));
    };
    const auto mask = [&](std::size_t row) -> std::uint8_t& {
      return aux.at<std::uint8_t>(static_cast<index>(row / 8));
    };
    for_rows(has(adds_bias), [&](Real& sum, std::size_t row) { sum += bias[row]; });
    for_rows(has(relu) && has(has_aux), [&](Real sum, std::size_t row) {
      mask(row) = static_cast<std::uint8_t>((row % 8 == 0 ? 0 : mask(row)) | (sum >= 0 ? 1 : 0) << row % 8);
    });
    for_rows(has(relu), [](Real& sum, std::size_t /*row*/) { sum = std::max(sum, Real{0}); });
    for_rows(has(relu_gradient), [&](Real& sum, std::size_t row) { sum = (mask(row) >> row % 8 & 1) != 0 ? sum : 0; });
    if (has(gelu) && has(has_aux)) convert(aux, matrix_at(x, working), rows, 1);
    for_rows(has(gelu), [](Real& sum, std::size_t /*row*/) { sum = gelu_of(sum, false); });
    if (has(gelu_gradient)) convert(matrix_at(before.data(), working), aux, rows, 1);
    for_rows(has(gelu_gradient), [&](Real& sum, std::size_t row) { sum *= gelu_of(before[row], true); });
    for_rows(has(bias_gradient), [&](Real sum, std::size_t row) { bias[row] += sum; });
    for_rows(asked_.greatest != nullptr,
             [&](Real sum, std::size_t /*row*/) { greatest = std::max(greatest, static_cast<float>(std::abs(sum))); });
    for_rows(d_scale_ != 1, [&](Real& sum, std::size_t /*row*/) { sum *= d_scale_; });
  }
  if (has(bias_gradient)) convert(own_bias, matrix_at(bias.data(), working), rows, 1);
  const std::lock_guard lock(mutex_);
  greatest_ = std::max(greatest_, greatest);
}

void epilogue::operator()(const tile& part) {
  if (whole_.working == CUDA_R_32F) apply<float>(part);
  if (whole_.working == CUDA_R_64F) apply<double>(part);
}

/// Along k: for each row of op(A), or each column of op(B).
void epilogue::sum_input() const {
  const bool of_a = has(sums_a), lines_are_rows = of_a ? whole_.op_a == CUBLAS_OP_N : whole_.op_b != CUBLAS_OP_N;
  const index lines = of_a ? whole_.m : whole_.n, rows = lines_are_rows ? lines : whole_.k;
  for (index number = 0; number < whole_.count; ++number) {
    std::vector<double> sums(static_cast<std::size_t>(lines)), column(static_cast<std::size_t>(rows));
    for (index place = 0; place < (lines_are_rows ? whole_.k : lines); ++place) {
      convert(matrix_at(column.data(), CUDA_R_64F), (of_a ? whole_.a : whole_.b)[number].from(0, place), rows, 1);
      for (std::size_t row = 0; row < column.size(); ++row)
        sums[lines_are_rows ? row : static_cast<std::size_t>(place)] += column[row];
    }
    convert(bias_[number], matrix_at(sums.data(), CUDA_R_64F), lines, 1);
  }
}

void epilogue::finish() const {
  if (has(sums_a | sums_b)) sum_input();
  if (asked_.greatest != nullptr) *static_cast<float*>(asked_.greatest) = greatest_;
}

}  // namespace lockstep::detail::cpu::blas
