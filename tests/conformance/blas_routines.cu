// cuBLAS's routines in the four precisions and both pointer modes, and what each makes of every odd argument.
// Options: -lcublas
#include <string>
#include <type_traits>

#include "blas_cases.cuh"

cublasHandle_t handle;
operand *arrays, *scalars, *integers;
bool on_host, sweeps;

struct routine {
  std::string name;
  unsigned long long hash;
};
std::vector<routine> routines;

/// An argument that a sweep changes.
struct argument {
  void* place;
  bool is_choice;
  bool is_address;
};

template <class T>
argument argument_of(T& value) {
  return {std::is_enum_v<T> || std::is_same_v<T, int> ? &value : nullptr, std::is_enum_v<T>, std::is_pointer_v<T>};
}

struct invocation {
  cublasStatus_t (*run)(void*);
  void* closure;
};

cublasStatus_t attempt(invocation call, unsigned long long& hash) {
  for (operand* each : {arrays, scalars, integers}) each->reset();
  const cublasStatus_t status = call.run(call.closure);
  hash = folded(hash, arrays->hash());
  for (operand* each : {scalars, integers}) {
    hash = folded(hash, each->host_hash());
    hash = folded(hash, each->hash());
  }
  return status;
}

void sweep(const char* name, invocation call, std::initializer_list<argument> arguments) {
  fprintf(out, "%s %s,", arrays->type.name, name);
  int position = 0;
  for (const argument& each : arguments) {
    const bool is_stride = position++ != 0 && (&each)[-1].is_address;
    if (each.place == nullptr) continue;
    int kept;
    memcpy(&kept, each.place, sizeof kept);
    fprintf(out, " %d:", position);
    for (int value : {-1, each.is_choice ? 2 : 0, each.is_choice ? 3 : 1}) {
      memcpy(each.place, &value, sizeof value);
      unsigned long long hash = 0;
      const cublasStatus_t status = attempt(call, hash);
      // cuBLAS takes a few values whose results it does not define.
      const bool is_defined = each.is_choice ? value == 2 : value != 0 || !is_stride;
      if (status != CUBLAS_STATUS_SUCCESS)
        fprintf(out, " E%d", status);
      else
        fprintf(out, is_defined ? " %03x" : " any", static_cast<int>(hash & 0xfff));
    }
    memcpy(each.place, &kept, sizeof kept);
  }
  fprintf(out, "\n");
}

void record(const char* name, invocation call, std::initializer_list<argument> arguments) {
  size_t index = 0;
  while (index < routines.size() && routines[index].name != name) ++index;
  if (index == routines.size()) {
    routines.push_back({name, 0});
    if (sweeps) sweep(name, call, arguments);
  }
  if (const cublasStatus_t status = attempt(call, routines[index].hash))
    fprintf(out, "%s: %s\n", name, cublasGetStatusName(status));
}

template <class... Parameters>
void call(const char* name, cublasStatus_t (*function)(cublasHandle_t, Parameters...),
          std::type_identity_t<Parameters>... arguments) {
  auto closure = [&] { return function(handle, arguments...); };
  record(name, {[](void* it) { return (*static_cast<decltype(closure)*>(it))(); }, &closure},
         {argument_of(arguments)...});
}

template <class T, class S, class D, class C, class Z>
auto pick(S s, D d, C c, Z z) {
  if constexpr (std::is_same_v<T, float>)
    return s;
  else if constexpr (std::is_same_v<T, double>)
    return d;
  else if constexpr (std::is_same_v<T, cuComplex>)
    return c;
  else
    return z;
}

#define NAMED(s, d, c, z, ...) call(#c, pick<T>(cublas##s, cublas##d, cublas##c, cublas##z), __VA_ARGS__)
#define ALL(name, ...) call(#name, pick<T>(cublasS##name, cublasD##name, cublasC##name, cublasZ##name), __VA_ARGS__)
#define PAIR(real, complex, ...) \
  call(#complex, pick<T>(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex), __VA_ARGS__)
#define REAL(name, ...) \
  if constexpr (std::is_same_v<T, R>) call(#name, pick<T>(cublasS##name, cublasD##name, 0, 0), __VA_ARGS__)
#define COMPLEX(name, ...) \
  if constexpr (!std::is_same_v<T, R>) call(#name, pick<T>(0, 0, cublasC##name, cublasZ##name), __VA_ARGS__)

template <class T>
T* in_mode(operand* of, int index) {
  return on_host ? of->host<T>(index) : of->device<T>(index);
}

template <class T, class R>
void call_all() {
  constexpr bool is_real = std::is_same_v<T, R>;
  constexpr cublasOperation_t operations[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
  T *a = arrays->device<T>(100), *b = a + 200, *c = b + 200, *x = b, *y = c;
  const addresses as(*arrays, 200, -50, 3), bs(*arrays, 300, 50, 3), cs(*arrays, 500, 60, 3);
  T *alpha = in_mode<T>(scalars, 0), *beta = alpha + 1, *result = alpha + 2, *zero = alpha + 15;
  R *real_alpha = in_mode<R>(scalars, 0), *real_beta = in_mode<R>(scalars, 1), *real_result = in_mode<R>(scalars, 3);
  int* index = in_mode<int>(integers, 0);

  for (const int step : {2, -3}) {
    ALL(axpy, 7, alpha, x, step, y, 2);
    ALL(copy, 7, x, 2, y, step);
    ALL(swap, 7, x, step, y, 1);
    PAIR(dot, dotu, 7, x, step, y, 2, result);
    COMPLEX(dotc, 7, x, 2, y, step, result);
    ALL(rot, 7, x, step, y, 2, real_alpha, beta);
    NAMED(Srot, Drot, Csrot, Zdrot, 7, x, step, y, 2, real_alpha, real_beta);
  }
  ALL(scal, 7, alpha, x, 2);
  NAMED(Sscal, Dscal, Csscal, Zdscal, 7, real_alpha, x, 2);
  NAMED(Snrm2, Dnrm2, Scnrm2, Dznrm2, 7, x, 2, real_result);
  NAMED(Sasum, Dasum, Scasum, Dzasum, 7, x, 2, real_result);
  NAMED(Isamax, Idamax, Icamax, Izamax, 17, x, 2, index);
  NAMED(Isamin, Idamin, Icamin, Izamin, 17, x, 2, index);
  for (T* first : {alpha, beta, zero}) ALL(rotg, first, result, real_result, alpha + 4);
  for (const int first : {6, 5, 7, 8}) {
    REAL(rotm, 7, x, 2, y, -1, alpha + first);
  }
  REAL(rotmg, alpha + 8, alpha + 9, alpha, beta, alpha + 10);
  REAL(rotmg, alpha + 9, alpha + 8, beta, alpha, alpha + 10);

  for (const int step : {2, -1}) {
    PAIR(ger, geru, 4, 5, alpha, x, step, y, 2, a, 6);
    COMPLEX(gerc, 4, 5, alpha, x, 2, y, step, a, 6);
    for (const cublasOperation_t op : operations) {
      ALL(gemv, op, 4, 5, alpha, a, 6, x, step, beta, y, 2);
      ALL(gbmv, op, 6, 5, 2, 1, alpha, a, 6, x, 2, beta, y, step);
      ALL(gemvBatched, op, 4, 5, alpha, as, 6, bs, step, beta, cs, 2, 3);
      ALL(gemvStridedBatched, op, 4, 5, alpha, a, 6, 40, x, step, 0, beta, y, 2, 30, 3);
    }
    for (const cublasSideMode_t side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT})
      ALL(dgmm, side, 4, 5, a, 6, x, step, c, 7);
  }
  for (const cublasOperation_t op : operations) {
    for (const cublasOperation_t other : operations) {
      ALL(gemm, op, other, 4, 5, 3, alpha, a, 6, b, 7, beta, c, 8);
      COMPLEX(gemm3m, op, other, 4, 5, 3, alpha, a, 6, b, 7, beta, c, 8);
      ALL(gemmBatched, op, other, 4, 5, 3, alpha, as, 6, bs, 7, beta, cs, 8, 3);
      ALL(gemmStridedBatched, op, other, 4, 5, 3, alpha, a, 6, 0, b, 7, 40, beta, c, 8, 50, 3);
      ALL(geam, op, other, 4, 5, alpha, a, 6, beta, b, 7, c, 8);
    }
  }
  ALL(geam, CUBLAS_OP_N, CUBLAS_OP_T, 4, 5, alpha, c, 8, beta, b, 7, c, 8);
  ALL(geam, CUBLAS_OP_T, CUBLAS_OP_N, 4, 5, alpha, a, 6, zero, nullptr, 7, c, 8);

  for (const cublasFillMode_t fill : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
    ALL(symv, fill, 5, alpha, a, 6, x, 2, beta, y, -1);
    COMPLEX(hemv, fill, 5, alpha, a, 6, x, 2, beta, y, -1);
    PAIR(sbmv, hbmv, fill, 5, 2, alpha, a, 6, x, 2, beta, y, -1);
    PAIR(spmv, hpmv, fill, 5, alpha, a, x, 2, beta, y, -1);
    ALL(syr, fill, 5, alpha, x, 2, a, 6);
    COMPLEX(her, fill, 5, real_alpha, x, 2, a, 6);
    PAIR(spr, hpr, fill, 5, real_alpha, x, 2, a);
    ALL(syr2, fill, 5, alpha, x, 2, y, -1, a, 6);
    COMPLEX(her2, fill, 5, alpha, x, 2, y, -1, a, 6);
    PAIR(spr2, hpr2, fill, 5, alpha, x, 2, y, -1, a);
    ALL(tpttr, fill, 5, a, c, 6);
    ALL(trttp, fill, 5, a, 6, c);
    for (const int transposes : {0, 1}) {
      const cublasOperation_t op = operations[transposes], adjoint = operations[2 * transposes];
      ALL(syrk, fill, op, 5, 3, alpha, a, 6, beta, c, 8);
      ALL(syr2k, fill, op, 5, 3, alpha, a, 6, b, 7, beta, c, 8);
      ALL(syrkx, fill, op, 5, 3, alpha, a, 6, b, 7, beta, c, 8);
      COMPLEX(herk, fill, adjoint, 5, 3, real_alpha, a, 6, real_beta, c, 8);
      COMPLEX(her2k, fill, adjoint, 5, 3, alpha, a, 6, b, 7, real_beta, c, 8);
      COMPLEX(herkx, fill, adjoint, 5, 3, alpha, a, 6, b, 7, real_beta, c, 8);
    }
    for (const cublasSideMode_t side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
      ALL(symm, side, fill, 4, 5, alpha, a, 6, b, 7, beta, c, 8);
      COMPLEX(hemm, side, fill, 4, 5, alpha, a, 6, b, 7, beta, c, 8);
    }
    for (const cublasOperation_t op : operations) {
      for (const cublasDiagType_t diagonal : {CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT}) {
        ALL(trmv, fill, op, diagonal, 5, a, 6, x, 2);
        ALL(trsv, fill, op, diagonal, 5, a, 6, x, -2);
        ALL(tbmv, fill, op, diagonal, 5, 2, a, 6, x, -2);
        ALL(tbsv, fill, op, diagonal, 5, 2, a, 6, x, 2);
        ALL(tpmv, fill, op, diagonal, 5, a, x, 2);
        ALL(tpsv, fill, op, diagonal, 5, a, x, 2);
        for (const cublasSideMode_t side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
          ALL(trsm, side, fill, op, diagonal, 4, 5, alpha, a, 6, b, 7);
          ALL(trsmBatched, side, fill, op, diagonal, 4, 5, alpha, as, 6, bs, 7, 3);
          ALL(trmm, side, fill, op, diagonal, 4, 5, alpha, a, 6, b, 7, c, 8);
          ALL(trmm, side, fill, op, diagonal, 4, 5, alpha, a, 6, b, 7, b, 7);
        }
      }
    }
  }

  int *pivots = integers->device<int>(4), *infos = integers->device<int>(), *info = integers->host<int>();
  ALL(getrfBatched, 3, as, 6, pivots, infos, 3);
  call("getrfBatched without pivots",
       pick<T>(cublasSgetrfBatched, cublasDgetrfBatched, cublasCgetrfBatched, cublasZgetrfBatched), 2, as, 6, nullptr,
       infos, 3);
  for (int* order : {pivots, static_cast<int*>(nullptr)}) {
    for (const cublasOperation_t op : operations) ALL(getrsBatched, op, 3, 2, as, 6, order, bs, 7, info, 3);
    ALL(getriBatched, 3, as, 6, order, cs, 7, infos, 3);
  }
  ALL(matinvBatched, 3, as, 6, cs, 7, infos, 3);
  if constexpr (is_real) call("axpy_64", pick<T>(cublasSaxpy_64, cublasDaxpy_64, 0, 0), 7, alpha, x, -2, y, 1);
  ALL(gemm_64, CUBLAS_OP_N, CUBLAS_OP_T, 4, 5, 3, alpha, a, 6, b, 7, beta, c, 8);
}

template <class T, class R>
void test(const number_type& type) {
  operand all_arrays(type, 800, 1), all_scalars(type, 16, 2), all_integers(i32, 16, 3);
  arrays = &all_arrays, scalars = &all_scalars, integers = &all_integers;
  const double values[] = {2, -3, 4, 0, 0, -2, -1, 0, 1, 4, 2, 3, -1, 0, 0, 0};
  for (int i = 0; i < 16; ++i) {
    scalars->set(i * type.parts, values[i]);
    if (type.parts == 2) scalars->set(2 * i + 1, i < 3 ? 1 - 2 * i : 0);
    integers->set(i, i % 3 == 1 ? 1 + i / 6 : 3);
  }
  for (const bool host : {true, false}) {
    on_host = host;
    sweeps = host && sizeof(R) == sizeof(float);
    cublasSetPointerMode(handle, host ? CUBLAS_POINTER_MODE_HOST : CUBLAS_POINTER_MODE_DEVICE);
    routines.clear();
    call_all<T, R>();
    int column = 0;
    fprintf(out, "%s with scalars on the %s:", type.name, host ? "host" : "device");
    for (const routine& each : routines)
      fprintf(out, "%s%s %06llx", column++ % 6 == 0 ? "\n  " : ", ", each.name.c_str(), each.hash & 0xffffff);
    fprintf(out, "\n");
  }
}

int main() {
  STATUS(cublasCreate(&handle));
  test<double, double>(f64);
  test<cuDoubleComplex, double>(c64);
  test<float, float>(f32);
  test<cuComplex, float>(c32);
  STATUS(cublasDestroy(handle));
}
