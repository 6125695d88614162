// The forms that a launch, a kernel's declaration and a shared array can take.
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <type_traits>

__managed__ int total;

void show(const char* what) {
  const cudaError_t launched = cudaGetLastError();
  cudaDeviceSynchronize();
  std::printf("%s: %d, %s\n", what, total, cudaGetErrorName(launched));
  total = 0;
}

struct pair {
  int first, second;
};

template <class T>
struct box {
  T value;
};

__global__ void add(int n = 7) { atomicAdd(&total, n); }
__global__ void overloaded(int /*tag*/) { total = 1; }
__global__ void overloaded(double /*tag*/, const pair = pair{1, 2}) { total = 2; }
__global__ void braced(pair p, box<box<int>> b) { total = p.first * 100 + p.second * 10 + b.value.value; }
__global__ void nulls(int* a, const char* b, void*) { total = a == nullptr && b == nullptr ? 1 : 2; }
__global__ void rows(int (*matrix)[2], const int vector[], unsigned long int) { total = matrix[1][1] + vector[1]; }
__global__ void assign(int& out, const int& in) { out = in; }
extern "C" __global__ void with_c_linkage(void) { total = 3; }
static void __global__ __launch_bounds__(64, 2) qualifiers_in_any_order(const int* __restrict__ in) {
  atomicExch(&total, *in);
}
__global__ void defined_later(int n);

template <class T, int N = 1>
__global__ void deduced(T value) {
  total = static_cast<int>(sizeof(value)) * N;
}

template <>
__global__ void deduced<char, 1>(char value) {
  total = -value;
}

template __global__ void deduced<short, 3>(short);

template <bool Small>
__global__ typename std::enable_if<Small>::type only_small() {
  total = 11;
}

template <class... Values>
__global__ void sum(Values... values) {
  total = (values + ... + 0);
}

template <class Function>
__global__ void apply(Function function) {
  function(threadIdx.x);
}

namespace outer::inner {
__global__ void nested() { total = 5; }
}  // namespace outer::inner

__global__ void own_copy(pair p) {
  p.first += static_cast<int>(threadIdx.x);
  __syncthreads();
  atomicAdd(&total, p.first);
}

/// A kernel's threads run neither its constructors nor its destructor.
struct counted {
  using number = int;
  counted() = default;
  __host__ __device__ counted(const counted& other) : value(other.value) { note(); }
  __host__ __device__ ~counted() { note(); }
  __host__ __device__ static void note() {
#ifdef __CUDA_ARCH__
    atomicAdd(&total, 1000);
#endif
  }
  int value = 1;
};

__global__ void take_counted(counted c) {
  const decltype(c)::number before = c.value++;
  atomicAdd(&total, before);
}

struct table {
  int entries[2000];
};

__global__ void look_up(const __grid_constant__ table t) { atomicAdd(&total, t.entries[threadIdx.x * 100]); }

__global__ void own_name(char* out) { std::memcpy(out, __func__, sizeof(__func__)); }

__noinline__ __device__ int after_barrier(int n) {
  __syncthreads();
  return n + 1;
}

__device__ __forceinline__ int twice(int n) { return 2 * n; }

__global__ void call_out() {
  constexpr int turns = 1'0;
#pragma unroll
  for (int i = 0; i < turns; ++i) atomicAdd(&total, twice(after_barrier(i)));
}

extern __shared__ int at_file_scope[];
extern __shared__ int at_file_scope[];

template <class T>
struct shared_view {
  __device__ operator T*() const {
    extern __shared__ __align__(16) unsigned char bytes[];
    return reinterpret_cast<T*>(bytes);
  }
};

template <class T>
__global__ void alias() {
  extern __shared__ T values[];
  extern volatile __shared__ int first[], matrix[][4];
  __shared__ int apart[4];
  at_file_scope[threadIdx.x] = static_cast<int>(threadIdx.x) + 10 * static_cast<int>(blockIdx.x);
  if (threadIdx.x < 4) apart[threadIdx.x] = 1000;
  __syncthreads();
  const auto read = [](int i) { return values[i]; };
  const int* const view = shared_view<int>();
  if (threadIdx.x == 0) atomicAdd(&total, read(1) + first[2] + matrix[1][1] + view[7] + apart[3]);
}

struct launcher {
  void (*kernel)(int);
  launcher* self() { return this; }
};

template <class T>
int size_of() {
  return sizeof(T);
}

int launch_inside() {
  add<<<1, 2>>>(100);
  return 1;
}

#define LAUNCH(kernel, ...) kernel<<<2, 3>>>(__VA_ARGS__)

__managed__ int numbers[2][2] = {{1, 2}, {3, 4}};
__managed__ char name[16];

// clang-format off
void callees() {
  add<<<2, 3>>>();                                show("default argument");
  LAUNCH(add, 2);                                 show("macro");
  add
    <<<
      dim3(2, 2), {2, 2, 2},
      0, nullptr
    >>>
    (1);                                          show("several lines");
  add << <1, 1 << 2 >> > (1);                     show("spaced chevrons");
  add<<<size_of<box<box<int>>>(), 64 >> 5>>>(1);  show("templates in the shape");
  overloaded<<<1, 1>>>(0);                        show("overload for int");
  overloaded<<<1, 1>>>(0.0);                      show("overload for double");
  deduced<<<1, 1>>>(1.0);                         show("deduced");
  deduced<<<1, 1>>>('\3');                        show("specialised");
  deduced<short, 3><<<1, 1>>>(1);                 show("instantiated");
  deduced<box<box<int>>, (3 > 2)><<<1, 1>>>({});  show("nested template arguments");
  only_small<true><<<1, 1>>>();                   show("constrained");
  sum<<<1, 1>>>(1, 2, '\3');                      show("pack");
  sum<<<1, 1>>>();                                show("empty pack");
  ::outer::inner::nested<<<1, 1>>>();             show("qualified");
  with_c_linkage<<<1, 1>>>();                     show("C linkage");
  defined_later<<<1, 1>>>(8);                     show("defined later");

  launcher all[] = {{add}, {defined_later}};
  all[1].self()->kernel<<<1, 2>>>(4);             show("pointer in an expression");
  if (total == 0) (*all[0].kernel)<<<1, 2>>>(4);
  else ::add<<<1, 1>>>(0);                        show("unbraced if");
  (total == 0 ? add : defined_later)<<<1, 3>>>(4); show("conditional");
}

void arguments() {
  braced<<<1, 1>>>({1, 2}, {{3}});                show("braced lists");
  nulls<<<1, 1>>>(0, NULL, nullptr);              show("null pointers");  // NOLINT(modernize-use-nullptr)
  rows<<<1, 1>>>(numbers, numbers[0], 0);         show("arrays");
  assign<<<1, 1>>>(total, numbers[1][0]);         show("references");
  qualifiers_in_any_order<<<1, 64>>>(numbers[1]); show("qualifiers");
  int evaluated = 0;
  add<<<4, 32>>>(++evaluated);                    show("evaluated once");
  add<<<1, 5>>>(launch_inside());                 show("launch in an argument");
  own_copy<<<2, 32>>>({1, 0});                    show("a copy for each thread");
  take_counted<<<2, 32>>>({});                    show("no constructors");
  table t{};
  t.entries[1900] = 6;
  look_up<<<1, 20>>>(t);                          show("large parameter");
  apply<<<1, 4>>>([evaluated] __device__(unsigned i) { atomicAdd(&total, evaluated << i); });
                                                  show("lambda");
  try {
    add<<<9, 9>>>(evaluated == 1 ? throw std::range_error("argument") : 0);
  } catch (const std::range_error&) {
    add<<<1, 2>>>(1);                             show("after a throw");
  }
}

int main() {
  callees();
  arguments();
  call_out<<<1, 40>>>();                          show("device functions");
  alias<int><<<3, 8, 8 * sizeof(int)>>>();        show("shared arrays");
  own_name<<<1, 1>>>(name);                       show("name");
  std::printf("%s %s %s\n", name, "add<<<1, 1>>>()", R"x(extern __shared__ int a[]; )" <<<)x");
}
// clang-format on

__global__ void defined_later(int n) { atomicExch(&total, n); }
