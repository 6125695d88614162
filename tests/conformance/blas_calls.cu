// cuBLAS's handles, mixed types and copies, and its calls as the work of streams and graphs.
// Options: -lcublas
#include "blas_cases.cuh"
#include "gate.cuh"

constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
const number_type* const types[] = {&f16, &bf16, &f32, &f64, &c32, &c64, &i8, &i32};
cublasHandle_t handle;
const float one = 1, zero = 0, two = 2;

void settings() {
  cublasMath_t math;
  cublasPointerMode_t pointers;
  cublasAtomicsMode_t atomics;
  cudaStream_t stream;
  int number = -1;
  for (int code = 0; code < 18; ++code)
    fprintf(out, "%d %s\n", code, cublasGetStatusName(static_cast<cublasStatus_t>(code)));
  NUMBER((cublasGetProperty(MAJOR_VERSION, &number), number));
  NUMBER((cublasGetVersion(nullptr, &number), number / 10000));  // NOLINT(bugprone-integer-division): the major
  NUMBER((cublasGetMathMode(handle, &math), math));
  NUMBER((cublasGetPointerMode(handle, &pointers), pointers));
  NUMBER((cublasGetAtomicsMode(handle, &atomics), atomics));
  NUMBER((cublasGetStream(handle, &stream), stream == nullptr));
  NUMBER((cublasGetSmCountTarget(handle, &number), number));
  for (int mode : {1, 2, 3, 4, 5, 7, 8, 12, 16, 19, 32, 0}) {
    const cublasStatus_t status = cublasSetMathMode(handle, static_cast<cublasMath_t>(mode));
    cublasGetMathMode(handle, &math);
    fprintf(out, "math mode %d: %d, %d\n", mode, status, math);
  }
  STATUS(cublasSetPointerMode(handle, static_cast<cublasPointerMode_t>(2)));
  STATUS(cublasSetAtomicsMode(handle, static_cast<cublasAtomicsMode_t>(2)));
  STATUS(cublasSetSmCountTarget(handle, -1));
  STATUS(cublasSetSmCountTarget(handle, 1000));
  STATUS(cublasSetSmCountTarget(handle, 0));
  STATUS(cublasGetProperty(static_cast<libraryPropertyType>(3), &number));
  results<char> workspace(1 << 20);
  STATUS(cublasSetWorkspace(handle, workspace.data() + 4, 1024));
  STATUS(cublasSetWorkspace(handle, workspace.data(), 1 << 20));
  STATUS(cublasSetStream(handle, nullptr));
  STATUS(cublasSetStream(nullptr, nullptr));
  STATUS(cublasDestroy(nullptr));
  STATUS(cublasSscal(nullptr, 1, &one, nullptr, 1));
}

void copies() {
  operand x(f32, 40, 1), y(f32, 40, 2);
  const auto show = [&](cublasStatus_t status) {
    MUST(cudaDeviceSynchronize());
    fprintf(out, "copy: %d %08x", status, static_cast<unsigned>(x.host_hash()));
    fprintf(out, " %08x\n", y.hash());
    x.reset(), y.reset();
  };
  for (const int step : {1, 3, 0, -1}) {
    show(cublasSetVector(5, 4, x.host(8), step, y.device(), 2));
    show(cublasGetVectorAsync(5, 4, y.device(), 1, x.host(8), step, nullptr));
  }
  for (const int rows : {3, 0, -1, 6}) {
    show(cublasSetMatrixAsync(rows, 4, 4, x.host(), 5, y.device(), 7, nullptr));
    show(cublasGetMatrix(rows, 2, 8, y.device(), 7, x.host(), 5));
    cudaGetLastError();
  }
  show(cublasSetVector(0, 4, x.host(), 1, y.device(), 1));
  show(cublasSetVector(-1, 4, x.host(), 1, y.device(), 1));
  show(cublasSetVector(3, 0, x.host(), 1, y.device(), 1));
  cudaGetLastError();
}

/// Lists the combinations of types that are taken. All others give CUBLAS_STATUS_NOT_SUPPORTED.
void mixed_products() {
  for (const number_type* input : types) {
    for (const number_type* output : types) {
      operand a(*input, 600, 1), b(*input, 600, 2), c(*output, 600, 3);
      const addresses as(a, 0, 256, 2), bs(b, 256, -256, 2), cs(c, 0, 256, 2);
      for (const int code : {64, 65, 68, 69, 74, 75, 77, 70, 71, 72, 73}) {
        const auto compute = static_cast<cublasComputeType_t>(code);
        const bool complex = output->parts == 2;
        operand s(code < 68        ? f16
                  : code / 2 == 36 ? i32
                  : code / 2 == 35 ? (complex ? c64 : f64)
                  : complex        ? c32
                                   : f32,
                  2, 4);
        const cudaDataType in = input->code;
        c.reset();
        const cublasStatus_t status =
            cublasGemmEx(handle, T, N, 8, 4, 12, s.host(), a.device(), in, 16, b.device(), in, 16, s.host(1),
                         c.device(), output->code, 12, compute, CUBLAS_GEMM_DEFAULT);
        if (status == CUBLAS_STATUS_NOT_SUPPORTED) continue;
        fprintf(out, "%s to %s as %d: %d %08x", input->name, output->name, code, status, c.hash());
        fprintf(out, ", strided %d",
                cublasGemmStridedBatchedEx(handle, T, N, 8, 4, 12, s.host(), a.device(), in, 16, 256, b.device(), in,
                                           16, 0, s.host(1), c.device(), output->code, 12, 256, 2, compute,
                                           CUBLAS_GEMM_DEFAULT_TENSOR_OP));
        fprintf(out, " %08x", c.hash());
        c.reset();
        fprintf(out, ", batched %d",
                cublasGemmBatchedEx(handle, N, T, 8, 4, 12, s.host(), as, in, 16, bs, in, 16, s.host(1), cs,
                                    output->code, 12, 2, compute, CUBLAS_GEMM_DEFAULT));
        fprintf(out, " %08x\n", c.hash());
      }
    }
  }
  operand a(f16, 600, 1), b(f16, 600, 2), c(f16, 600, 3), s(f16, 2, 4), wide(f32, 600, 5);
  const addresses as(a, 0, 256, 2), bs(b, 256, -256, 2), cs(c, 0, 256, 2);
  __half *pa = a.device<__half>(), *pb = b.device<__half>(), *pc = c.device<__half>(), *ps = s.host<__half>();
  STATUS(cublasHgemm(handle, N, T, 5, 4, 3, ps, pa, 6, pb, 7, ps + 1, pc, 8));
  STATUS(cublasHgemmBatched(handle, N, T, 5, 4, 3, ps, as, 6, bs, 7, ps + 1, cs, 8, 2));
  STATUS(cublasHgemmStridedBatched(handle, N, T, 5, 4, 3, ps, pa, 6, 50, pb, 7, 60, ps + 1, pc, 8, 70, 2));
  STATUS(cublasSgemmEx(handle, N, T, 5, 4, 3, &two, pa, CUDA_R_16F, 6, pb, CUDA_R_16F, 7, &one, pc, CUDA_R_16F, 8));
  STATUS(cublasGemmEx(handle, N, T, 5, 4, 3, &two, pa, CUDA_R_16F, 6, pb, CUDA_R_16F, 7, &one, pc, CUDA_R_16F, 8,
                      CUDA_R_32F, CUBLAS_GEMM_DEFAULT));
  STATUS(cublasGemmEx(handle, N, T, 5, 4, 3, &two, pa, CUDA_R_16F, 6, pb, CUDA_R_16BF, 7, &one, pc, CUDA_R_16F, 8,
                      CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  STATUS(cublasHSHgemvStridedBatched(handle, T, 5, 4, &two, pa, 6, 50, pb, 2, 60, &one, pc, 3, 70, 2));
  STATUS(
      cublasHSSgemvStridedBatched(handle, N, 5, 4, &two, pa, 6, 50, pb, -2, 60, &one, wide.device<float>(), 3, 70, 2));
  fprintf(out, "halves: %08x %08x\n", c.hash(), wide.hash());
}

/// Sums that are exact in 32 bits, and that the output cannot hold.
void rounding() {
  for (const number_type* type : {&f16, &bf16}) {
    operand a(*type, 64, 1), b(*type, 64, 2), c(*type, 64, 3);
    for (int i = 0; i < 64; ++i) a.set(i, 100 + i), b.set(i, i % 13);
    a.reset(), b.reset();
    cublasGemmEx(handle, N, N, 8, 8, 8, &one, a.device(), type->code, 8, b.device(), type->code, 8, &two, c.device(),
                 type->code, 8, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    c.print(type->name, 16);
  }
  operand a(i8, 4 * 4096, 1), c(i32, 16, 2);
  a.fill(127);
  const int alpha = 3, beta = 1;
  STATUS(cublasGemmEx(handle, T, N, 4, 4, 4092, &alpha, a.device(), CUDA_R_8I, 4096, a.device(), CUDA_R_8I, 4096, &beta,
                      c.device(), CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
  c.fetch();
  fprintf(out, "integers: %.0f %.0f\n", c[0], c[15]);
}

void mixed_vectors() {
  for (const number_type* type : types) {
    for (const number_type* execution : {&f16, &f32, &f64, &c32, &c64}) {
      operand x(*type, 40, 1), y(*type, 40, 2), s(*execution, 2, 3), result(*type, 4, 4);
      operand real(type == &c32 ? f32 : type == &c64 ? f64 : *type, 2, 5);
      const cudaDataType of = type->code, as = execution->code;
      const auto show = [&](const char* name, cublasStatus_t status) {
        if (status == CUBLAS_STATUS_NOT_SUPPORTED) return;
        const auto hash = folded(folded(folded(x.hash(), y.hash()), result.host_hash()), real.host_hash());
        fprintf(out, "%s of %s as %s: %d %06llx\n", name, type->name, execution->name, status, hash & 0xffffff);
        x.reset(), y.reset(), result.reset(), real.reset();
      };
      show("axpy", cublasAxpyEx(handle, 9, s.host(), as, x.device(), of, 2, y.device(), of, -3, as));
      show("scal", cublasScalEx(handle, 9, s.host(), as, x.device(), of, 2, as));
      show("dot", cublasDotEx(handle, 9, x.device(), of, 2, y.device(), of, -3, result.host(), of, as));
      show("dotc", cublasDotcEx(handle, 9, x.device(), of, 2, y.device(), of, 1, result.host(), of, as));
      show("nrm2", cublasNrm2Ex(handle, 9, x.device(), of, 2, real.host(), real.type.code, as));
      show("asum", cublasAsumEx(handle, 9, x.device(), of, 2, real.host(), real.type.code, as));
      show("rot", cublasRotEx(handle, 9, x.device(), of, 2, y.device(), of, 1, result.host(), result.host(1), of, as));
      if (execution != &f32) continue;
      int index = 0;
      show("copy", cublasCopyEx(handle, 9, x.device(), of, 2, y.device(), of, -3));
      show("swap", cublasSwapEx(handle, 9, x.device(), of, 2, y.device(), of, -3));
      show("amax", cublasIamaxEx(handle, 9, x.device(), of, 2, &index));
      show("amin", cublasIaminEx(handle, 9, x.device(1), of, 2, &index));
      NUMBER(index);
    }
  }
}

/// What a factor of zero leaves unread.
void zeros() {
  operand bad(f32, 16, 1), good(f32, 16, 2), c(f32, 16, 3);
  bad.fill(NAN);
  float *nans = bad.device<float>(), *g = good.device<float>(), *pc = c.device<float>();
  const auto show = [&](const char* name, cublasStatus_t status) {
    c.fetch(), bad.fetch();
    fprintf(out, "%s: %d, NaN %d %d\n", name, status, std::isnan(c[0]), std::isnan(bad[0]));
    c.reset(), bad.reset();
  };
  show("gemm, beta", cublasSgemm(handle, N, N, 4, 4, 4, &one, g, 4, g, 4, &zero, nans, 4));
  show("gemm, alpha", cublasSgemm(handle, N, N, 4, 4, 4, &zero, nans, 4, g, 4, &two, pc, 4));
  show("gemv, beta", cublasSgemv(handle, N, 4, 4, &one, g, 4, g, 1, &zero, nans, 1));
  show("gemv, alpha", cublasSgemv(handle, N, 4, 4, &zero, nans, 4, g, 1, &two, pc, 1));
  show("symv, beta", cublasSsymv(handle, CUBLAS_FILL_MODE_LOWER, 4, &one, g, 4, g, 1, &zero, nans, 1));
  show("syrk, beta", cublasSsyrk(handle, CUBLAS_FILL_MODE_LOWER, N, 4, 4, &one, g, 4, &zero, nans, 4));
  show("geam, alpha", cublasSgeam(handle, N, N, 4, 4, &zero, nans, 4, &one, g, 4, pc, 4));
  show("geam, transposed in place", cublasSgeam(handle, T, N, 4, 4, &one, pc, 4, &one, g, 4, pc, 4));
  show("scal", cublasSscal(handle, 4, &zero, nans, 1));
  show("axpy", cublasSaxpy(handle, 4, &zero, nans, 1, pc, 1));
}

/// Large enough to be shared among cores.
void large_products() {
  constexpr int m = 530, n = 601, k = 70;
  for (const number_type* type : {&f32, &bf16}) {
    operand a(*type, m * k, 1), b(*type, n * k, 2), c(*type, m * n, 3);
    for (const cublasOperation_t op : {N, T}) {
      cublasGemmEx(handle, op, op, m, n, k, &two, a.device(), type->code, op == N ? m : k, b.device(), type->code,
                   op == N ? k : n, &one, c.device(), type->code, m, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
      fprintf(out, "large %s: %08x\n", type->name, c.hash());
      c.reset();
    }
  }
}

void streams_and_graphs() {
  cudaStream_t stream;
  MUST(cudaStreamCreate(&stream));
  STATUS(cublasSetStream(handle, stream));
  operand a(f32, 16, 1), c(f32, 16, 2), s(f32, 2, 3);
  float *pa = a.device<float>(), *pc = c.device<float>(), *ps = s.device<float>(), alpha = 2, sum = 0;
  const auto work = [&] {
    alpha = 2;
    STATUS(cublasSgemm(handle, N, N, 4, 4, 4, &alpha, pa, 4, pa, 4, &one, pc, 4));
    alpha = 100;
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    STATUS(cublasSdot(handle, 4, pa, 1, pc, 1, ps));
    STATUS(cublasSaxpy(handle, 16, ps, pa, 1, pc, 1));
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
  };
  work();
  STATUS(cublasSasum(handle, 16, pc, 1, &sum));
  NUMBER(sum);
  c.reset();
  if (getenv("CUDA_LAUNCH_BLOCKING") == nullptr) {
    const gate closed(stream);
    work();
    NUMBER(cudaStreamQuery(stream) == cudaErrorNotReady);
  }
  c.print("behind a gate", 16);

  c.reset();
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  MUST(cudaStreamEndCapture(stream, &graph));
  c.print("captured", 16);
  MUST(cudaGraphInstantiate(&executable, graph, 0));
  for (int round = 0; round < 2; ++round) {
    MUST(cudaGraphLaunch(executable, stream));
    c.print("replayed", 16);
  }
  MUST(cudaGraphDestroy(graph));

  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  STATUS(cublasSgemm(handle, N, N, 4, 4, 4, &one, pa, 4, pa, 4, &zero, pc, 4));
  MUST(cudaStreamEndCapture(stream, &graph));
  cudaGraphNode_t node;
  cudaGraphNodeType type;
  size_t count = 1;
  MUST(cudaGraphGetNodes(graph, &node, &count));
  MUST(cudaGraphNodeGetType(node, &type));
  NUMBER(type == cudaGraphNodeTypeKernel);

  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  STATUS(cublasSasum(handle, 16, pc, 1, &sum));
  fprintf(out, "%s\n", cudaGetErrorName(cudaStreamEndCapture(stream, &graph)));
}

int main() {
  STATUS(cublasCreate(&handle));
  settings();
  copies();
  mixed_products();
  rounding();
  mixed_vectors();
  zeros();
  large_products();
  streams_and_graphs();
  STATUS(cublasDestroy(handle));
}
