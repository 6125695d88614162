// nvcuda::wmma. Each lane holds the elements that it does on an H100. Compiles as C++11.
//
// A product is one or two of a warp's operations, each of a tall operand of 16 rows and a narrow one of 8 columns. A is
// the tall one, but in the shape 8 by 32, where all is transposed.
#pragma once

#include <type_traits>

#include <lockstep/cpu/arithmetic/bfloat16.hpp>
#include <lockstep/cpu/arithmetic/half.hpp>
#include <lockstep/cpu/matrix_operations.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}  // namespace precision

namespace experimental {
namespace precision {
struct s4;
struct u4;
struct b1;
}  // namespace precision

enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

}  // namespace nvcuda::wmma

namespace lockstep::detail::cpu {

template <element Kind, class Stored, int Bits = 8 * sizeof(Stored)>
struct fragment_element_of {
  using stored = Stored;
  static constexpr element kind = Kind;
  static constexpr int bits = Bits;
};

// clang-format off
template <class T> struct fragment_element;
template <> struct fragment_element<__half> : fragment_element_of<element::f16, __half> {};
template <> struct fragment_element<__nv_bfloat16> : fragment_element_of<element::bf16, __nv_bfloat16> {};
template <> struct fragment_element<nvcuda::wmma::precision::tf32> : fragment_element_of<element::tf32, float> {};
template <> struct fragment_element<float> : fragment_element_of<element::f32, float> {};
template <> struct fragment_element<double> : fragment_element_of<element::f64, double> {};
template <> struct fragment_element<signed char> : fragment_element_of<element::s8, signed char> {};
template <> struct fragment_element<unsigned char> : fragment_element_of<element::u8, unsigned char> {};
template <> struct fragment_element<int> : fragment_element_of<element::s32, int> {};
template <> struct fragment_element<nvcuda::wmma::experimental::precision::s4> : fragment_element_of<element::s4, int, 4> {};
template <> struct fragment_element<nvcuda::wmma::experimental::precision::u4> : fragment_element_of<element::u4, unsigned, 4> {};
template <> struct fragment_element<nvcuda::wmma::experimental::precision::b1> : fragment_element_of<element::b1, unsigned, 1> {};
// clang-format on

/// Where a lane's stored elements are: in which *line* (a row of A or a column of B), and how far along it.
template <class Use, int M, int N, int K, class T>
struct fragment_layout : fragment_element<T> {
  using stored = typename fragment_element<T>::stored;
  static constexpr bool is_a = std::is_same<Use, nvcuda::wmma::matrix_a>::value;
  static constexpr bool is_sum = std::is_same<Use, nvcuda::wmma::accumulator>::value;
  static constexpr bool is_transposed = N == 32;
  static constexpr int packed = 8 * sizeof(stored) / fragment_element<T>::bits;
  static constexpr int lines = is_sum ? (is_transposed ? N : M) : is_a ? M : N;
  static constexpr int distinct = (is_sum ? M * N : lines * K) / packed / 32;
  /// A half's fragment has 16 elements whatever its shape, and repeats them.
  static constexpr int count = !is_sum && std::is_same<T, __half>::value ? 16 : distinct;

  static constexpr int run = is_sum ? 2 : sizeof(stored) < 4 ? 4 / sizeof(stored) : 1;
  static constexpr int heights = (is_sum || is_a != is_transposed) && lines > 8 ? 2 : 1;
  static constexpr int groups = distinct * 8 / lines / run;

  static unsigned line(unsigned lane, int i) {
    return lane / 4 + 8 * (i % distinct / run % heights + i % distinct / (run * heights * groups) * heights);
  }
  static unsigned along(unsigned lane, int i) { return run * (lane % 4 + i / (run * heights) % groups * 4) + i % run; }

  /// In memory where each line, or else each place along them, is `stride` elements after the last.
  static size_t place(int i, unsigned stride, bool by_lines) {
    const size_t first = line(step::lane(), i), second = along(step::lane(), i);
    return by_lines ? first * (stride / packed) + second : second * stride + first;
  }
};

template <class T, size_t Count>
void post_words(unsigned slot, const T (&elements)[Count], unsigned first, unsigned words) {
  unsigned all[sizeof elements / 4];
  __builtin_memcpy(all, elements, sizeof all);
#pragma GCC unroll 8
  for (unsigned i = 0; i < words; ++i) lockstep_device_post(slot + i, all[first + i]);
}

template <class To, class From>
struct sum_converter {
  static To convert(From value) { return value; }
};
template <>
struct sum_converter<float, __half> {
  static float convert(__half value) { return __half2float(value); }
};
template <>
struct sum_converter<__half, float> {
  static __half convert(float value) { return __float2half(value); }
};

}  // namespace lockstep::detail::cpu

namespace nvcuda::wmma {

template <class Use, int M, int N, int K, class T, class Layout = void>
struct alignas(8) fragment {
  using layout = lockstep::detail::cpu::fragment_layout<Use, M, N, K, T>;
  using storage_element_type = typename layout::stored;
  using element_type = typename std::conditional<layout::packed == 1, storage_element_type, T>::type;
  enum { num_storage_elements = layout::count, num_elements = layout::count * layout::packed };

  storage_element_type x[num_storage_elements];
};

}  // namespace nvcuda::wmma

namespace lockstep::detail::cpu {

/// Halves are summed as halves only if both the addend and the result are.
template <class D, class A, class B, class C>
void multiply_fragments(D& d, const A& a, const B& b, const C& c, unsigned variant) {
  using Out = typename D::storage_element_type;
  using In = typename C::storage_element_type;
  using Sum = typename std::conditional<std::is_same<Out, In>::value, Out, float>::type;
  constexpr bool transposed = A::layout::is_transposed;
  constexpr unsigned parts = D::num_elements == 8 ? 2 : 1;
  constexpr unsigned a_words = A::layout::distinct * sizeof a.x[0] / 4,
                     b_words = B::layout::distinct * sizeof b.x[0] / 4;
  // Of A and B, the one with more words has a part for each operation. If they have as many, it is B.
  constexpr unsigned a_part = a_words > b_words ? a_words / parts : a_words;
  constexpr unsigned b_part = a_words > b_words ? b_words : b_words / parts;
  // For sm_90, nvcc makes two products of tf32, each half as deep.
  constexpr unsigned steps = A::layout::kind == element::tf32 ? 2 : 1;
  constexpr matrix_operation product{matrix_action::product,
                                     (transposed ? a_part : b_part) / (sizeof(Sum) == 8 ? 2 : steps),
                                     8 * parts,
                                     0,
                                     A::layout::kind,
                                     B::layout::kind,
                                     fragment_element<Sum>::kind,
                                     fragment_element<Sum>::kind};
  matrix_operation chosen = product;
  chosen.variant = variant & 1;

  Sum sums[D::num_elements];
  unsigned words[sizeof sums / 4];
  constexpr unsigned sum_words = sizeof sums / 4 / parts;
#pragma GCC unroll 8
  for (int i = 0; i < D::num_elements; ++i) sums[i] = sum_converter<Sum, In>::convert(c.x[i]);
  __builtin_memcpy(words, sums, sizeof sums);
#pragma GCC unroll 4
  for (unsigned turn = 0; turn < parts * steps; ++turn) {
    const unsigned part = turn / steps;
    post_words(transposed ? b_slot : a_slot, a.x, turn * (a_part / steps) % a_words, a_part / steps);
    post_words(transposed ? a_slot : b_slot, b.x, turn * (b_part / steps) % b_words, b_part / steps);
    post_words(c_slot, words, part * sum_words, sum_words);
    lockstep_device_operate(bit_cast<unsigned>(chosen));
#pragma GCC unroll 4
    for (unsigned i = 0; i < sum_words; ++i) words[part * sum_words + i] = lockstep_device_result(result_slot + i);
  }
  __builtin_memcpy(static_cast<void*>(sums), words, sizeof sums);
#pragma GCC unroll 8
  for (int i = 0; i < D::num_elements; ++i) d.x[i] = sum_converter<Out, Sum>::convert(sums[i]);
}

template <class Fragment>
void load_fragment(Fragment& whole, const void* memory, unsigned stride, bool by_lines) {
  const auto* const from = static_cast<const typename Fragment::storage_element_type*>(memory);
#pragma GCC unroll 16
  for (int i = 0; i < Fragment::num_storage_elements; ++i)
    whole.x[i] = from[Fragment::layout::place(i, stride, by_lines)];
}

}  // namespace lockstep::detail::cpu

namespace nvcuda::wmma {

template <class Use, int M, int N, int K, class T, class Layout>
void fill_fragment(fragment<Use, M, N, K, T, Layout>& whole,
                   const typename fragment<Use, M, N, K, T, Layout>::storage_element_type& value) {
  using layout = typename fragment<Use, M, N, K, T, Layout>::layout;
#pragma GCC unroll 16
  for (int i = 0; i < layout::count; ++i) {
    whole.x[i] = value;
    if (layout::packed == 1) continue;
    constexpr unsigned ones = ~0U >> (32 - layout::bits) % 32;
    unsigned word = 0;
    __builtin_memcpy(&word, &value, sizeof value < 4 ? sizeof value : 4);
    word = (word & ones) * (~0U / ones);
    __builtin_memcpy(static_cast<void*>(&whole.x[i]), &word, sizeof value < 4 ? sizeof value : 4);
  }
}

/// Elements of less than a byte come through a `void*`.
template <class Use, int M, int N, int K, class T, class Layout>
void load_matrix_sync(
    fragment<Use, M, N, K, T, Layout>& whole,
    const typename std::conditional<(lockstep::detail::cpu::fragment_element<T>::bits < 8), void,
                                    typename lockstep::detail::cpu::fragment_element<T>::stored>::type* memory,
    unsigned stride) {
  static_assert(!std::is_void<Layout>::value, "an accumulator needs a layout_t");
  lockstep::detail::cpu::load_fragment(whole, memory, stride,
                                       std::is_same<Use, matrix_a>::value == std::is_same<Layout, row_major>::value);
}

template <int M, int N, int K, class T>
void load_matrix_sync(fragment<accumulator, M, N, K, T>& whole, const T* memory, unsigned stride, layout_t order) {
  lockstep::detail::cpu::load_fragment(whole, memory, stride, (order == mem_row_major) != (N == 32));
}

template <int M, int N, int K, class T>
void store_matrix_sync(T* memory, const fragment<accumulator, M, N, K, T>& whole, unsigned stride, layout_t order) {
  using layout = typename fragment<accumulator, M, N, K, T>::layout;
  __syncwarp();
#pragma GCC unroll 8
  for (int i = 0; i < layout::count; ++i)
    memory[layout::place(i, stride, (order == mem_row_major) != (N == 32))] = whole.x[i];
  __syncwarp();
}

template <int M, int N, int K, class Out, class T, class OfA, class OfB, class In>
void mma_sync(fragment<accumulator, M, N, K, Out>& d, const fragment<matrix_a, M, N, K, T, OfA>& a,
              const fragment<matrix_b, M, N, K, T, OfB>& b, const fragment<accumulator, M, N, K, In>& c,
              bool saturates = false) {
  lockstep::detail::cpu::multiply_fragments(d, a, b, c, saturates && std::is_same<Out, int>::value ? 1 : 0);
}

inline void bmma_sync(fragment<accumulator, 8, 8, 128, int>& d,
                      const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
                      const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
                      const fragment<accumulator, 8, 8, 128, int>& c,
                      experimental::bmmaBitOp logic = experimental::bmmaBitOpXOR,
                      experimental::bmmaAccumulateOp /*count*/ = experimental::bmmaAccumulateOpPOPC) {
  lockstep::detail::cpu::multiply_fragments(d, a, b, c, logic == experimental::bmmaBitOpAND ? 1 : 0);
}

/// To the nearest, and from a tie away from zero.
inline float __float_to_tf32(float x) {
  const auto bits = lockstep::detail::cpu::bit_cast<unsigned>(x);
  return lockstep::detail::cpu::bit_cast<float>((bits + (__builtin_isfinite(x) ? 0x1000 : 0)) & 0xffffe000);
}

}  // namespace nvcuda::wmma

LOCKSTEP_BOTH_SIDES_END
