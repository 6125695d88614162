// cuBLASLt's products and transforms, and the search that finds their one algorithm.
#include <algorithm>
#include <variant>

#include "epilogue.hpp"
#include "other_routines.hpp"

namespace lockstep::detail::cpu::blas {
namespace {

/// A layout as columns. By rows, a matrix is the transpose of those.
struct laid_out : layout_description {
  explicit laid_out(cublasLtMatrixLayout_t layout, cublasOperation_t asked = CUBLAS_OP_N)
      : layout_description(inside<layout_description>(layout)), op(asked) {}

  [[nodiscard]] bool by_rows() const { return order == CUBLASLT_ORDER_ROW; }
  [[nodiscard]] bool is_plain() const { return order <= CUBLASLT_ORDER_ROW && plane_offset == 0; }
  [[nodiscard]] std::pair<index, index> size() const {
    return op == CUBLAS_OP_N ? std::pair(rows, columns) : std::pair(columns, rows);
  }
  [[nodiscard]] std::pair<index, index> stored_size() const {
    return by_rows() ? std::pair(columns, rows) : std::pair(rows, columns);
  }
  [[nodiscard]] bool fits() const { return ld >= stored_size().first; }

  /// What to do with the stored columns, for a target in that order. BLAS cannot conjugate alone.
  [[nodiscard]] std::optional<cublasOperation_t> op_for(const laid_out& target) const {
    if (by_rows() == target.by_rows()) return op;
    if (op == CUBLAS_OP_C && is_complex(type)) return std::nullopt;
    return op == CUBLAS_OP_N ? CUBLAS_OP_T : CUBLAS_OP_N;
  }

  [[nodiscard]] matrices at(const void* start) const {
    const matrices all(start, type, ld, stride);
    return batch_mode == CUBLASLT_BATCH_MODE_POINTER_ARRAY ? all.by_table() : all;
  }

  cublasOperation_t op;
};

/// Besides those of cuBLAS, Lt has products of fp8, and of bytes to bytes.
status check_types(cublasComputeType_t compute, cudaDataType of_factors, cudaDataType a, cudaDataType b, cudaDataType c,
                   cudaDataType d) {
  if (is_fp8(a) && is_fp8(b)) {
    const bool has_output = is_fp8(d) ? bytes_of(c) == 2 : c == d && (bytes_of(d) == 2 || d == CUDA_R_32F);
    return compute == CUBLAS_COMPUTE_32F && has_output && (a == CUDA_R_8F_E4M3 || b == CUDA_R_8F_E4M3)
               ? (of_factors == CUDA_R_32F ? success : invalid)
               : unsupported;
  }
  if (c != d) return invalid;
  const bool to_bytes = d == CUDA_R_8I;
  const std::optional<cudaDataType> usual = factor_type(compute, a, to_bytes ? CUDA_R_32I : d);
  if (!usual || a != b) return unsupported;
  return of_factors == (to_bytes ? CUDA_R_32F : *usual) ? success : invalid;
}

struct product_operands {
  const void *a, *b, *c;
  void* d;
};

std::variant<product, status> plan(const char* name, cublasLtHandle_t handle, cublasLtMatmulDesc_t description,
                                   std::array<cublasLtMatrixLayout_t, 4> layouts, product_operands at = {}) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (description == nullptr || std::ranges::count(layouts, nullptr) != 0) return invalid;
  const auto& asked = inside<product_description>(description);
  const laid_out a(layouts[0], asked.op_a), b(layouts[1], asked.op_b), c(layouts[2]), d(layouts[3]);
  const auto [m, k] = a.size();
  const index n = d.columns;
  if (!a.is_plain() || !b.is_plain() || !d.is_plain()) return lack(name, "a tiled or planar layout");
  if (asked.op_c != CUBLAS_OP_N) return unsupported;
  if (b.size() != std::pair(k, n) || d.rows != m || c.size() != d.size() || c.order != d.order || !a.fits() ||
      !b.fits() || !d.fits() || (c.ld != 0 && !c.fits()) || a.count != d.count || b.count != d.count ||
      c.count != d.count || asked.pointer_mode > CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST)
    return invalid;
  if (const status refusal = check_types(asked.compute, asked.of_factors, a.type, b.type, c.type, d.type);
      refusal != success)
    return refusal;
  if (!is_fp8(a.type) &&
      (asked.a_scale != nullptr || asked.b_scale != nullptr || asked.c_scale != nullptr || asked.d_scale != nullptr))
    return invalid;
  if (asked.pointer_mode > CUBLASLT_POINTER_MODE_DEVICE)
    return a.type == CUDA_R_8I ? lack(name, "vectors of factors") : unsupported;
  if ((asked.a_mode | asked.b_mode | asked.c_mode | asked.d_mode | asked.aux_mode | asked.out_mode) != 0)
    return lack(name, "scales for blocks");
  if (asked.aux_scale != nullptr || asked.aux_greatest != nullptr) return lack(name, "a scaled auxiliary output");
  if (asked.fill != CUBLAS_FILL_MODE_FULL) return lack(name, "a triangular output");

  const auto op_a = a.op_for(d), op_b = b.op_for(d);
  const bool has_epilogue = asked.epilogue != CUBLASLT_EPILOGUE_DEFAULT;
  if (!op_a || !op_b || (has_epilogue && (d.by_rows() || is_complex(d.type))) ||
      (is_fp8(a.type) && ((a.op == CUBLAS_OP_N) != a.by_rows() || (b.op == CUBLAS_OP_N) == b.by_rows())))
    return unsupported;
  const cudaDataType working =
      a.type == CUDA_R_8I && asked.compute != CUBLAS_COMPUTE_32F ? CUDA_R_64F : working_type(asked.of_factors);
  product made{*op_a,      *op_b,      m,          n,          k,       d.count,
               a.at(at.a), b.at(at.b), c.at(at.c), d.at(at.d), working, (asked.epilogue & bias_gradient) != 0};
  if (d.by_rows()) made = {*op_b, *op_a, n, m, k, d.count, made.b, made.a, made.c, made.d, working};
  if (const status refusal = made.check(name); refusal != success) return refusal;
  return made;
}

dense_matrix scaled_by(dense_matrix factor, float scale) {
  if (scale != 1) static_cast<matrix>(factor).at<float>(0) *= scale;
  return factor;
}

}  // namespace
}  // namespace lockstep::detail::cpu::blas

using namespace lockstep::detail::cpu::blas;

extern "C" {

status cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t description, const void* alpha, const void* a,
                      cublasLtMatrixLayout_t of_a, const void* b, cublasLtMatrixLayout_t of_b, const void* beta,
                      const void* c, cublasLtMatrixLayout_t of_c, void* d, cublasLtMatrixLayout_t of_d,
                      const cublasLtMatmulAlgo_t* /*algorithm*/, void* /*workspace*/, size_t /*workspace_bytes*/,
                      cudaStream_t stream) {
  const auto planned = plan("cublasLtMatmul", handle, description, {of_a, of_b, of_c, of_d}, {a, b, c, d});
  if (const auto* const refusal = std::get_if<status>(&planned)) return *refusal;
  const auto& whole = std::get<product>(planned);
  const auto& asked = inside<product_description>(description);
  if (alpha == nullptr || beta == nullptr || ((asked.epilogue & uses_bias) != 0) != (asked.bias != nullptr))
    return invalid;
  if ((asked.epilogue & has_aux) != 0 && asked.aux == nullptr) return unsupported;
  if (whole.m == 0 || whole.n == 0) return success;
  const auto mode = static_cast<cublasPointerMode_t>(asked.pointer_mode);
  const scalar first(alpha, asked.of_factors, mode), second(beta, asked.of_factors, mode);
  return submit("cublasLtMatmul", stream, [whole, asked, first, second](const auto& run) {
    epilogue last(run, asked, whole);
    whole.run(run,
              scaled_by(first.read(run, whole.working), scale_at(run, asked.a_scale) * scale_at(run, asked.b_scale)),
              scaled_by(second.read(run, whole.working), scale_at(run, asked.c_scale)), std::ref(last));
    last.finish();
  });
}

status cublasLtMatmulAlgoCheck(cublasLtHandle_t handle, cublasLtMatmulDesc_t description, cublasLtMatrixLayout_t of_a,
                               cublasLtMatrixLayout_t of_b, cublasLtMatrixLayout_t of_c, cublasLtMatrixLayout_t of_d,
                               const cublasLtMatmulAlgo_t* algorithm, cublasLtMatmulHeuristicResult_t* result) {
  const auto planned = plan("cublasLtMatmul", handle, description, {of_a, of_b, of_c, of_d});
  if (const auto* const refusal = std::get_if<status>(&planned)) return *refusal;
  if (algorithm == nullptr || result == nullptr) return invalid;
  *result = {*algorithm, 0, success, 1, {}};
  return success;
}

status cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t description,
                                      cublasLtMatrixLayout_t of_a, cublasLtMatrixLayout_t of_b,
                                      cublasLtMatrixLayout_t of_c, cublasLtMatrixLayout_t of_d,
                                      cublasLtMatmulPreference_t /*preference*/, int wanted,
                                      cublasLtMatmulHeuristicResult_t* results, int* count) {
  if (wanted <= 0 || count == nullptr) return invalid;
  const cublasLtMatmulAlgo_t only{};
  const status found = cublasLtMatmulAlgoCheck(handle, description, of_a, of_b, of_c, of_d, &only, results);
  *count = found == success ? 1 : 0;
  return found;
}

status cublasLtMatmulAlgoGetIds(cublasLtHandle_t /*handle*/, cublasComputeType_t compute, cudaDataType scale,
                                cudaDataType a_type, cudaDataType b_type, cudaDataType c_type, cudaDataType d_type,
                                int wanted, int* ids, int* count) {
  if (wanted <= 0 || ids == nullptr || count == nullptr) return invalid;
  *ids = 0;
  *count = check_types(compute, scale, a_type, b_type, c_type, d_type) == success ? 1 : 0;
  return success;
}

status cublasLtMatrixTransform(cublasLtHandle_t handle, cublasLtMatrixTransformDesc_t description, const void* alpha,
                               const void* a, cublasLtMatrixLayout_t of_a, const void* beta, const void* b,
                               cublasLtMatrixLayout_t of_b, void* c, cublasLtMatrixLayout_t of_c, cudaStream_t stream) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (description == nullptr || of_c == nullptr) return invalid;
  const auto& asked = inside<transform_description>(description);
  const laid_out target(of_c);
  // A term whose factor is zero needs no layout.
  const laid_out first = of_a != nullptr ? laid_out(of_a, asked.op_a) : target,
                 second = of_b != nullptr ? laid_out(of_b, asked.op_b) : target;
  request all(
      {"cublasLtMatrixTransform", {stream, static_cast<cublasPointerMode_t>(asked.pointer_mode)}, asked.of_factors},
      "");
  const cudaDataType working = working_type(asked.of_factors);
  for (const laid_out& each : {first, second, target}) {
    if (!each.is_plain()) return lack("cublasLtMatrixTransform", "a tiled or planar layout");
    all.require(each.size() == target.size() && each.count == target.count);
  }
  for (const laid_out& each : {first, second, target})
    all.require(each.op_for(target) && working_type(each.type) == working &&
                    (each.type == CUDA_R_8I) == (first.type == CUDA_R_8I),
                unsupported);
  const auto form = [](const laid_out& each) {
    return shape::general(each.stored_size().first, each.stored_size().second);
  };
  const auto op_of = [&](const laid_out& each) { return each.op_for(target).value_or(CUBLAS_OP_N); };
  return all.alpha(alpha)
      .array(input, first.at(a), form(first))
      .beta(beta)
      .array(addend, second.at(b), form(second))
      .array(output, target.at(c), form(target))
      .batch(target.count)
      .submit([op_a = op_of(first), op_b = op_of(second), size = target.stored_size()](
                  arrays given, const fortran_call& /*routine*/) {
        add_matrices(given[0], given[1], op_a, given[2], given[3], op_b, given[4], size.first, size.second);
      });
}

}  // extern "C"
