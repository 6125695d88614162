// cuBLASLt's descriptors, layouts, types and epilogues.
// Options: -lcublasLt -lcublas
#include <cublasLt.h>
#include <cuda_fp8.h>

#include <cstdint>

#include "blas_cases.cuh"

constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
constexpr int m = 32, n = 16, k = 48, room = 8192;
const number_type e4m3 = type_of<__nv_fp8_e4m3, float>("e4m3", CUDA_R_8F_E4M3);
cublasLtHandle_t handle;
cudaStream_t stream;
char* workspace;
constexpr size_t workspace_bytes = 32 << 20;

#define DESCRIBE(it, name, ...) (it).describe(CUBLASLT_MATMUL_DESC_##name, __VA_ARGS__)
#define LAY_OUT(layout, name, ...) lay_out(layout, CUBLASLT_MATRIX_LAYOUT_##name, __VA_ARGS__)

template <class Value>
void lay_out(cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute, Value value) {
  if (cublasLtMatrixLayoutSetAttribute(layout, attribute, &value, sizeof value)) fprintf(out, "layout refused, ");
}

struct product {
  operand a, b, c, d, scalars, bias;
  cublasLtMatmulDesc_t description;
  cublasLtMatrixLayout_t layouts[4];
  const void *alpha = scalars.host(), *beta = scalars.host(1);
  void* addend = c.device();

  product(const number_type& input, const number_type& output, cublasOperation_t op_a = T, cublasOperation_t op_b = N,
          cublasComputeType_t compute = CUBLAS_COMPUTE_32F, const number_type& scale = f32)
      : a(input, room, 1),
        b(input, room, 2),
        c(output, room, 3),
        d(output, room, 4),
        scalars(scale, 256, 5),
        bias(output.code == CUDA_R_8I ? f32 : output, 256, 6) {
    cublasLtMatmulDescCreate(&description, compute, scale.code);
    DESCRIBE(*this, TRANSA, op_a);
    DESCRIBE(*this, TRANSB, op_b);
    cublasLtMatrixLayoutCreate(&layouts[0], input.code, op_a == N ? m : k, op_a == N ? k : m, 64);
    cublasLtMatrixLayoutCreate(&layouts[1], input.code, op_b == N ? k : n, op_b == N ? n : k, 64);
    for (const int i : {2, 3}) cublasLtMatrixLayoutCreate(&layouts[i], output.code, m, n, 48);
  }
  ~product() {
    cublasLtMatmulDescDestroy(description);
    for (const cublasLtMatrixLayout_t layout : layouts) cublasLtMatrixLayoutDestroy(layout);
  }

  template <class Value>
  void describe(cublasLtMatmulDescAttributes_t attribute, Value value) {
    if (cublasLtMatmulDescSetAttribute(description, attribute, &value, sizeof value)) fprintf(out, "refused, ");
  }

  void batch(int count) {
    for (int i = 0; i < 4; ++i) {
      LAY_OUT(layouts[i], BATCH_COUNT, count);
      LAY_OUT(layouts[i], STRIDED_BATCH_OFFSET, int64_t{i == 1 ? 0 : 2048});
    }
  }

  /// Prints the statuses of the search and of the product.
  bool run(const char* name) {
    cublasLtMatmulPreference_t preference;
    cublasLtMatmulPreferenceCreate(&preference);
    cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &workspace_bytes, 8);
    cublasLtMatmulHeuristicResult_t found;
    int count = 0;
    const cublasStatus_t search = cublasLtMatmulAlgoGetHeuristic(handle, description, layouts[0], layouts[1],
                                                                 layouts[2], layouts[3], preference, 1, &found, &count);
    cublasLtMatmulPreferenceDestroy(preference);
    const cublasStatus_t status = cublasLtMatmul(
        handle, description, alpha, a.device(), layouts[0], b.device(), layouts[1], beta, addend, layouts[2],
        d.device(), layouts[3], count == 1 ? &found.algo : nullptr, workspace, workspace_bytes, stream);
    fprintf(out, "%s, %s to %s: %d %d %d", name, a.type.name, d.type.name, search, count, status);
    return status == CUBLAS_STATUS_SUCCESS;
  }
  void show(const char* name) {
    run(name);
    fprintf(out, " %08x %08x\n", d.hash(), bias.hash());
    d.reset(), bias.reset();
  }
};

/// Prints each attribute's size and first value.
template <class Descriptor, class Attribute>
void attributes(const char* name, Descriptor descriptor, int end,
                cublasStatus_t (*get)(Descriptor, Attribute, void*, size_t, size_t*),
                cublasStatus_t (*set)(Descriptor, Attribute, const void*, size_t), std::initializer_list<int> unnamed) {
  fprintf(out, "%s:", name);
  for (int code = 0; code < end; ++code) {
    bool named = true;
    for (const int other : unnamed) named &= other != code;
    if (!named) continue;
    size_t bytes = 0;
    unsigned long long value = 0;
    get(descriptor, static_cast<Attribute>(code), nullptr, 0, &bytes);
    const cublasStatus_t status = get(descriptor, static_cast<Attribute>(code), &value, bytes, nullptr);
    fprintf(out, " %d=%llx/%zu/%d", code, value, bytes, status);
  }
  size_t bytes;
  char wide[16] = {};
  const auto second = static_cast<Attribute>(1), unknown = static_cast<Attribute>(63);
  fprintf(out, "\n  wrong: %d %d %d", get(descriptor, second, wide, 2, &bytes),
          get(descriptor, second, wide, 16, &bytes), get(descriptor, unknown, wide, 4, &bytes));
  fprintf(out, " %d %d %d %d\n", set(descriptor, second, wide, 2), set(descriptor, second, wide, 16),
          set(descriptor, second, nullptr, 4), set(descriptor, unknown, wide, 4));
}

void descriptors() {
  cublasLtMatrixLayoutOpaque_t layout;
  cublasLtMatmulDescOpaque_t description;
  cublasLtMatmulPreferenceOpaque_t preference;
  cublasLtMatrixTransformDescOpaque_t transform;
  STATUS(cublasLtMatrixLayoutInit(&layout, CUDA_R_16F, 3, 4, 5));
  STATUS(cublasLtMatmulDescInit(&description, CUBLAS_COMPUTE_64F, CUDA_R_64F));
  STATUS(cublasLtMatmulPreferenceInit(&preference));
  STATUS(cublasLtMatrixTransformDescInit(&transform, CUDA_R_64F));
  attributes("layout", &layout, 9, cublasLtMatrixLayoutGetAttribute, cublasLtMatrixLayoutSetAttribute, {});
  attributes("product", &description, 38, cublasLtMatmulDescGetAttribute, cublasLtMatmulDescSetAttribute,
             {9, 16, 27, 28, 29, 30});
  attributes("preference", &preference, 13, cublasLtMatmulPreferenceGetAttribute, cublasLtMatmulPreferenceSetAttribute,
             {2, 4, 10, 11});
  attributes("transform", &transform, 4, cublasLtMatrixTransformDescGetAttribute,
             cublasLtMatrixTransformDescSetAttribute, {});
}

void types_and_layouts() {
  for (const number_type* input : {&f16, &bf16, &f32})
    for (const number_type* output : {&f16, &bf16, &f32}) product(*input, *output).show("types");
  product(f16, f16, N, T, CUBLAS_COMPUTE_16F, f16).show("in halves");
  product(f16, f16, N, T, CUBLAS_COMPUTE_16F, f32).show("in halves, with float factors");
  product(f32, f32, N, T, CUBLAS_COMPUTE_32F, f64).show("with double factors");
  product(f32, f32, N, N, CUBLAS_COMPUTE_32F_FAST_TF32).show("TF32");
  product(f64, f64, T, T, CUBLAS_COMPUTE_64F, f64).show("doubles");
  product(c32, c32, CUBLAS_OP_C, T, CUBLAS_COMPUTE_32F, c32).show("complex");
  product(c64, c64, N, CUBLAS_OP_C, CUBLAS_COMPUTE_64F, c64).show("complex");
  product(i8, i32, T, N, CUBLAS_COMPUTE_32I, i32).show("integers");
  {
    product it(i8, i8, T, N, CUBLAS_COMPUTE_32I);
    *it.scalars.host<float>() = 5.5f;
    it.show("saturated");
  }
  for (const int rows : {1, 2, 3, 12, 13, 15, 4}) {
    for (const number_type* type : {&f32, &c32}) {
      product it(*type, *type, CUBLAS_OP_C, N, CUBLAS_COMPUTE_32F, *type);
      for (int i = 0; i < 4; ++i)
        if (rows >> i & 1) LAY_OUT(it.layouts[i], ORDER, CUBLASLT_ORDER_ROW);
      fprintf(out, "%d ", rows);
      it.show("by rows");
    }
  }
  for (const number_type* output : {&bf16, &f32, &e4m3}) {
    product it(e4m3, *output);
    operand addend(output == &e4m3 ? bf16 : *output, room, 8), most(f32, 1, 9);
    it.addend = addend.device();
    LAY_OUT(it.layouts[2], TYPE, addend.type.code);
    DESCRIBE(it, A_SCALE_POINTER, it.scalars.device(4));
    DESCRIBE(it, B_SCALE_POINTER, it.scalars.device(8));
    if (output == &e4m3)
      DESCRIBE(it, D_SCALE_POINTER, it.scalars.device(12)), DESCRIBE(it, AMAX_D_POINTER, most.device());
    it.show("scaled");
    most.print("greatest", 1);
  }
  product(e4m3, bf16, N, N).show("not transposed");
  for (const int mode : {2, 3, 4}) {
    product it(f16, f16);
    DESCRIBE(it, POINTER_MODE, mode);
    it.alpha = it.scalars.device(), it.beta = mode == 4 ? it.scalars.host(1) : it.scalars.device(64);
    it.show("vectors of factors");
  }
  product it(f32, f32);
  it.addend = it.d.device();
  it.show("in place");
  it.addend = it.c.device();
  LAY_OUT(it.layouts[2], LD, int64_t{40});
  it.show("another stride for C");
  LAY_OUT(it.layouts[2], LD, int64_t{0});
  it.show("one column for C");
  LAY_OUT(it.layouts[2], LD, int64_t{48});
  it.batch(3);
  it.show("batch");
  it.alpha = it.scalars.device(), it.beta = it.scalars.device(64);
  DESCRIBE(it, POINTER_MODE, CUBLASLT_POINTER_MODE_DEVICE);
  it.show("factors on the device");
}

void bad_products() {
#define BAD(...)           \
  {                        \
    product it(f32, f32);  \
    __VA_ARGS__;           \
    it.show(#__VA_ARGS__); \
  }
  BAD(LAY_OUT(it.layouts[0], ROWS, uint64_t{40}))
  BAD(LAY_OUT(it.layouts[3], COLS, uint64_t{8}))
  BAD(LAY_OUT(it.layouts[2], ROWS, uint64_t{8}))
  BAD(LAY_OUT(it.layouts[0], LD, int64_t{8}))
  BAD(LAY_OUT(it.layouts[3], LD, int64_t{8}))
  BAD(LAY_OUT(it.layouts[0], BATCH_COUNT, 2))
  BAD(it.batch(2), LAY_OUT(it.layouts[1], BATCH_COUNT, 1))
  BAD(LAY_OUT(it.layouts[2], TYPE, CUDA_R_16F))
  BAD(LAY_OUT(it.layouts[0], ROWS, uint64_t{0}), LAY_OUT(it.layouts[1], ROWS, uint64_t{0}))
  BAD(DESCRIBE(it, TRANSC, T))
  BAD(DESCRIBE(it, POINTER_MODE, 7))
  BAD(DESCRIBE(it, EPILOGUE, CUBLASLT_EPILOGUE_BIAS))
  BAD(DESCRIBE(it, EPILOGUE, CUBLASLT_EPILOGUE_GELU_AUX))
  BAD(DESCRIBE(it, A_SCALE_POINTER, it.scalars.device()))
  BAD(DESCRIBE(it, BIAS_POINTER, it.bias.device()))
  BAD(it.addend = nullptr, *it.scalars.host<float>(1) = 0)
}

double gelu(double x) { return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }

void epilogues(const number_type& type, int batch) {
  const auto prepare = [&](product& it, int epilogue, const operand& aux, int64_t stride) {
    it.batch(batch);
    *it.scalars.host<float>() = 0.125f;
    DESCRIBE(it, EPILOGUE, epilogue);
    if ((epilogue & (4 | 16 | 256 | 512)) != 0) {
      DESCRIBE(it, BIAS_POINTER, it.bias.device());
      DESCRIBE(it, BIAS_BATCH_STRIDE, int64_t{batch == 1 ? 0 : 64});
    }
    if ((epilogue & 128) == 0) return;
    DESCRIBE(it, EPILOGUE_AUX_POINTER, aux.device());
    DESCRIBE(it, EPILOGUE_AUX_LD, stride);
    DESCRIBE(it, EPILOGUE_AUX_BATCH_STRIDE, batch == 1 ? 0 : stride * n);
  };
  for (const int epilogue : {2, 4, 6, 130, 134, 136, 152, 256, 512}) {
    product it(type, type, epilogue >= 256 ? N : T, epilogue >= 256 ? T : N);
    operand mask(i8, room, 7);
    prepare(it, epilogue, mask, 128);
    fprintf(out, "%d of %d ", epilogue, batch);
    it.run("epilogue");
    mask.fetch();
    unsigned long long bits = 0;
    for (int column = 0; column < n * batch; ++column) bits = folded(bits, *mask.host<uint32_t>(16 * column));
    fprintf(out, " %08x %08x %06llx\n", it.d.hash(), it.bias.hash(), bits & 0xffffff);
  }
  // A GPU approximates tanh.
  for (const int epilogue : {32, 36, 160, 164, 192, 208}) {
    product it(type, type), plain(type, type);
    operand aux(type, room, 7);
    prepare(it, epilogue, aux, 40);
    prepare(plain, epilogue & 4 ? 4 : 1, aux, 40);
    fprintf(out, "%d of %d ", epilogue, batch);
    if (it.run("epilogue") && plain.run("; plain")) {
      fprintf(out, " %08x", aux.hash());
      it.d.fetch(), it.bias.fetch(), plain.d.fetch();
      const double tolerance = &type == &bf16 ? 1.0 / 128 : 1.0 / 512;
      int far = 0, far_sums = 0;
      for (int row = 0; row < m * batch; ++row) {
        double sum = 0, size = 1;
        for (int column = 0; column < n; ++column) {
          const int place = row / m * 2048 + column * 48 + row % m;
          const double x = plain.d[place], input = aux[(row / m * n + column) * 40 + row % m];
          const double expected = epilogue & 64 ? x * (gelu(input + 1e-6) - gelu(input - 1e-6)) / 2e-6 : gelu(x);
          far += !(fabs(it.d[place] - expected) <= tolerance * (1 + fabs(x)));
          sum += expected, size += fabs(x);
        }
        far_sums += epilogue & 16 && !(fabs(it.bias[row / m * 64 + row % m] - sum) <= tolerance * size);
      }
      fprintf(out, ", %d and %d are far", far, far_sums);
    }
    fprintf(out, "\n");
  }
}

void transforms() {
  for (const number_type* output : {&f32, &f16, &i8}) {
    operand a(f32, room, 1), b(f32, room, 2), c(*output, room, 3);
    cublasLtMatrixLayoutOpaque_t of_a, of_b, of_c;
    cublasLtMatrixTransformDescOpaque_t transform;
    cublasLtMatrixLayoutInit(&of_a, CUDA_R_32F, 5, 7, 8);
    cublasLtMatrixLayoutInit(&of_b, CUDA_R_32F, 7, 5, 8);
    cublasLtMatrixLayoutInit(&of_c, output->code, 7, 5, 12);
    LAY_OUT(&of_c, ORDER, CUBLASLT_ORDER_ROW);
    cublasLtMatrixTransformDescInit(&transform, CUDA_R_32F);
    cublasLtMatrixTransformDescSetAttribute(&transform, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, &T, sizeof T);
    const float alpha = 2, beta = 3, zero = 0;
    fprintf(out, "transform to %s: %d", output->name,
            cublasLtMatrixTransform(handle, &transform, &alpha, a.device(), &of_a, &beta, b.device(), &of_b, c.device(),
                                    &of_c, stream));
    fprintf(out, " %08x", c.hash());
    fprintf(out, ", %d",
            cublasLtMatrixTransform(handle, &transform, &alpha, a.device(), &of_a, &zero, nullptr, nullptr, c.device(),
                                    &of_c, stream));
    fprintf(out, " %08x", c.hash());
    fprintf(out, ", %d\n",
            cublasLtMatrixTransform(handle, &transform, &alpha, b.device(), &of_b, &zero, nullptr, nullptr, c.device(),
                                    &of_c, stream));
  }
}

int main() {
  MUST(cudaStreamCreate(&stream));
  MUST(cudaMalloc(&workspace, workspace_bytes));
  STATUS(cublasLtCreate(&handle));
  descriptors();
  types_and_layouts();
  for (const number_type* type : {&f32, &bf16, &f16}) epilogues(*type, 1);
  epilogues(bf16, 2);
  transforms();
  bad_products();
  STATUS(cublasLtDestroy(handle));
}
