// mma.sync in each dense shape and type, with a hash for each character of operand; and the moves of matrices.
// With a file's name for an argument, it also writes every operand and result there.
#include <cstring>

#include "number_cases.cuh"

using u64 = unsigned long long;

/// One lane's registers.
template <class Word>
struct fragments {
  Word a[8], b[4], c[8], d[8];
};

FILE* every_case;

template <class Word>
void multiply(const char* name, void (*kernel)(fragments<Word>*), number_format a, number_format b, number_format c) {
  const int rounds = every_case != nullptr ? 6 : 2, lanes = 32 * rounds;
  fragments<Word>* all = nullptr;
  MUST(cudaMallocManaged(&all, characters * lanes * sizeof *all));
  for (int i = 0; i < characters * lanes; ++i) {
    const auto kind = static_cast<character>(i / lanes);
    all[i] = {};
    draw_numbers(all[i].a, sizeof all->a, a, kind, false, 3 * i);
    draw_numbers(all[i].b, sizeof all->b, b, kind, false, 3 * i + 1);
    draw_numbers(all[i].c, sizeof all->c, c, kind, true, 3 * i + 2);
  }
  kernel<<<characters, lanes>>>(all);
  MUST(cudaDeviceSynchronize());
  for (int kind = 0; kind < characters; ++kind) {
    fragments<Word>* const first = all + kind * lanes;
    if (every_case != nullptr) fwrite(first, sizeof *all, lanes, every_case);
    // Which of several NaNs a double's sum keeps is not defined.
    for (int i = 0; i < 8 * lanes && sizeof(Word) == 8; ++i) {
      if (Word& result = first[i / 8].d[i % 8]; u64{result} << 1 > 0x7ffULL << 53) result = ~Word{0};
    }
    printf("%04x ", hash_of(first, lanes * sizeof *all) >> 16);
  }
  printf("%s\n", name);
  MUST(cudaFree(all));
}

#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define A8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define B1 "{%16}"
#define B2 "{%16, %17}"
#define B4 "{%16, %17, %18, %19}"
#define C2 "{%20, %21}"
#define C4 "{%20, %21, %22, %23}"
#define C8 "{%20, %21, %22, %23, %24, %25, %26, %27}"
#define FOUR(kind, x, first) kind(x[first]), kind(x[(first) + 1]), kind(x[(first) + 2]), kind(x[(first) + 3])
#define EIGHT(kind, x) FOUR(kind, x, 0), FOUR(kind, x, 4)

template <class Word, class Form>
__global__ void run_form(fragments<Word>* all) {
  Form::run(all[blockIdx.x * blockDim.x + threadIdx.x]);
}

template <int Line>
struct form;

#define FORM_OF(Word, kind, name, of_a, of_b, of_c, registers)                           \
  template <>                                                                            \
  struct form<__COUNTER__> {                                                             \
    __device__ static void run(fragments<Word>& own) {                                   \
      asm volatile("mma.sync.aligned." name " " registers ";"                            \
                   : EIGHT("+" kind, own.d)                                              \
                   : EIGHT(kind, own.a), FOUR(kind, own.b, 0), EIGHT(kind, own.c));      \
    }                                                                                    \
    static void test() { multiply<Word>(name, run_form<Word, form>, of_a, of_b, of_c); } \
  };

#define REGISTERS(d, a, b, c) D##d ", " A##a ", " B##b ", " C##c
#define FORM(shape, d, a, b, c, ...) \
  FORM_OF(unsigned, "r", shape "." #d "." #a "." #b "." #c, a, b, c, REGISTERS(__VA_ARGS__))
#define DOUBLES(shape, ...) FORM_OF(u64, "l", shape ".f64.f64.f64.f64", f64, f64, f64, REGISTERS(__VA_ARGS__))
#define BITS(shape, logic, ...) \
  FORM_OF(unsigned, "r", shape ".row.col.s32.b1.b1.s32." logic ".popc", b1, b1, s32, REGISTERS(__VA_ARGS__))
#define INTEGERS(shape, s, u, ...)                    \
  FORM(shape ".row.col", s32, s, s, s32, __VA_ARGS__) \
  FORM(shape ".row.col", s32, u, s, s32, __VA_ARGS__) \
  FORM(shape ".row.col.satfinite", s32, s, u, s32, __VA_ARGS__)

FORM("m16n8k16.row.col", f32, f16, f16, f32, 4, 4, 2, 4)
FORM("m16n8k16.row.col", f16, f16, f16, f16, 2, 4, 2, 2)
FORM("m16n8k8.row.col", f32, f16, f16, f32, 4, 2, 1, 4)
FORM("m16n8k8.row.col", f16, f16, f16, f16, 2, 2, 1, 2)
FORM("m16n8k16.row.col", f32, bf16, bf16, f32, 4, 4, 2, 4)
FORM("m16n8k8.row.col", f32, bf16, bf16, f32, 4, 2, 1, 4)
FORM("m16n8k8.row.col", f32, tf32, tf32, f32, 4, 4, 2, 4)
FORM("m16n8k4.row.col", f32, tf32, tf32, f32, 4, 2, 1, 4)
FORM("m16n8k32.row.col", f32, e4m3, e4m3, f32, 4, 4, 2, 4)
FORM("m16n8k32.row.col", f32, e5m2, e4m3, f32, 4, 4, 2, 4)
FORM("m16n8k32.row.col", f16, e4m3, e5m2, f16, 2, 4, 2, 2)
FORM("m16n8k16.row.col", f32, e5m2, e5m2, f32, 4, 2, 1, 4)
FORM("m16n8k16.row.col", f16, e4m3, e4m3, f16, 2, 2, 1, 2)
FORM("m8n8k4.row.col", f32, f16, f16, f32, 8, 2, 2, 8)
FORM("m8n8k4.col.row", f32, f16, f16, f32, 8, 2, 2, 8)
FORM("m8n8k4.col.col", f32, f16, f16, f16, 8, 2, 2, 4)
FORM("m8n8k4.row.row", f16, f16, f16, f16, 4, 2, 2, 4)
DOUBLES("m8n8k4.row.col", 2, 1, 1, 2)
DOUBLES("m8n8k4.row.col.rm", 2, 1, 1, 2)
DOUBLES("m16n8k4.row.col.rz", 4, 2, 1, 4)
DOUBLES("m16n8k8.row.col.rp", 4, 4, 2, 4)
DOUBLES("m16n8k16.row.col", 4, 8, 4, 4)
INTEGERS("m8n8k16", s8, u8, 2, 1, 1, 2)
INTEGERS("m16n8k16", s8, u8, 4, 2, 1, 4)
INTEGERS("m16n8k32", s8, u8, 4, 4, 2, 4)
INTEGERS("m8n8k32", s4, u4, 2, 1, 1, 2)
INTEGERS("m16n8k32", s4, u4, 4, 2, 1, 4)
INTEGERS("m16n8k64", s4, u4, 4, 4, 2, 4)
BITS("m8n8k128", "xor", 2, 1, 1, 2)
BITS("m16n8k128", "and", 4, 2, 1, 4)
BITS("m16n8k256", "xor", 4, 4, 2, 4)
constexpr int forms = __COUNTER__;

template <int Number = 0>
void test_forms() {
  if constexpr (Number < forms) form<Number>::test(), test_forms<Number + 1>();
}

/// Two warps, whose lanes name rows in a scrambled order.
__global__ void move_matrices(unsigned* out) {
  __shared__ __align__(16) unsigned tile[2][32][4];
  unsigned(*const own)[4] = tile[threadIdx.x / 32];
  const unsigned lane = threadIdx.x % 32;
  for (int i = 0; i < 4; ++i) own[lane][i] = static_cast<unsigned>(mixed(4 * threadIdx.x + i));
  __syncwarp();
  unsigned* const row = own[lane * 5 % 32];
  const auto place = static_cast<unsigned>(__cvta_generic_to_shared(row));
  unsigned r[4] = {};
  const auto keep = [&](const unsigned* words) {
    for (int i = 0; i < 4; ++i, out += 64) out[threadIdx.x] = words[i];
    __syncwarp();
  };
#define LOAD(form, registers, address)                                        \
  asm volatile("ldmatrix.sync.aligned.m8n8." form ".b16 " registers ", [%4];" \
               : FOUR("+r", r, 0)                                             \
               : address                                                      \
               : "memory");                                                   \
  keep(r)
#define STORE(form, registers, address)                                       \
  asm volatile("stmatrix.sync.aligned.m8n8." form ".b16 [%4], " registers ";" \
               : FOUR("+r", r, 0)                                             \
               : address                                                      \
               : "memory");                                                   \
  __syncwarp();                                                               \
  keep(own[lane])
  LOAD("x1.shared", "{%0}", "r"(place));
  LOAD("x2", D2, "l"(row));
  LOAD("x4.shared::cta", D4, "r"(place));
  LOAD("x1.trans.shared", "{%0}", "r"(lane < 8 ? place : 0));
  LOAD("x2.trans.shared", D2, "r"(place));
  LOAD("x4.trans", D4, "l"(row));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[0]) : "r"(r[3] + lane));
  keep(r);
  STORE("x1.shared", "{%0}", "r"(place));
  STORE("x2.trans", D2, "l"(row));
  r[2] *= 3;
  STORE("x4.shared", D4, "r"(place));
  STORE("x4.trans.shared", D4, "r"(place));
}

int main(int argc, char** argv) {
  if (argc > 1) every_case = fopen(argv[1], "wb");
  test_forms();
  constexpr int moves = 11;
  const results<unsigned> out(moves * 256);
  move_matrices<<<1, 64>>>(out.data());
  const std::vector<unsigned> words = out.read();
  for (int move = 0; move < moves; ++move) printf("move %d: %08x\n", move, hash_of(&words[256 * move], 1024));
}
