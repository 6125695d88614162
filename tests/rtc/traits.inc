// The host compiler and NVRTC both take this, so Lockstep's headers for NVRTC agree with a real standard library.
R"(
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
using namespace std;
struct base { int x; void f(); };
struct derived : base { derived(int); derived(const derived&); ~derived(); };
enum class small : uint8_t {};
template <class A, class B> constexpr bool same = is_same<A, B>::value;
static_assert(sizeof(uint64_t) == 8 && same<std::int8_t, signed char> && is_unsigned_v<uint_fast16_t>, "");
static_assert(UINT32_MAX == 0xffffffff && INT64_MIN < 0 && same<decltype(UINT64_C(1)), uint64_t> && SIZE_MAX + 1 == 0, "");
static_assert(same<remove_cvref_t<const volatile int&>, int> && same<remove_pointer_t<int* const>, int>, "");
static_assert(same<decay_t<const int(&)[3]>, const int*> && same<decay_t<int(char)>, int (*)(char)> && same<decay_t<const int>, int>, "");
static_assert(same<make_unsigned_t<const long long>, const unsigned long long> && same<make_signed_t<char>, signed char>, "");
static_assert(same<make_signed_t<small>, signed char> && same<underlying_type_t<small>, unsigned char>, "");
static_assert(same<common_type_t<char, short, float>, float> && same<common_type_t<derived*, base*>, base*>, "");
static_assert(same<add_lvalue_reference_t<void>, void> && same<add_rvalue_reference_t<int&>, int&> && same<add_pointer_t<int&>, int*>, "");
static_assert(same<remove_all_extents_t<int[][2]>, int> && extent_v<int[4][2], 1> == 2 && extent_v<int, 1> == 0 && rank_v<int[][2]> == 2, "");
static_assert(is_integral_v<const bool> && is_integral_v<char8_t> && !is_integral_v<small> && is_floating_point_v<volatile double>, "");
static_assert(is_signed_v<float> && is_signed_v<char> && !is_signed_v<bool> && is_unsigned_v<bool> && !is_unsigned_v<small> && !is_signed_v<base>, "");
static_assert(is_function_v<void() const> && !is_function_v<void> && !is_object_v<int&> && is_scalar_v<nullptr_t> && is_object_v<int[]>, "");
static_assert(is_lvalue_reference_v<int&> && is_rvalue_reference_v<int&&> && !is_lvalue_reference_v<int&&> && !is_const_v<const int&>, "");
static_assert(is_member_object_pointer_v<int base::*> && is_member_function_pointer_v<decltype(&base::f)> && !is_member_pointer_v<int*>, "");
static_assert(is_trivially_copyable_v<base> && !is_trivially_copyable_v<derived> && is_base_of_v<base, derived> && is_aggregate_v<base>, "");
static_assert(is_convertible_v<int, derived> && !is_convertible_v<small, int> && is_convertible_v<void, void> && !is_convertible_v<int*, int[2]>, "");
static_assert(is_constructible_v<derived, int> && !is_default_constructible_v<derived> && !is_nothrow_copy_constructible_v<derived>, "");
static_assert(is_trivially_move_assignable_v<base> && !is_assignable_v<int, int> && !is_trivially_destructible_v<derived>, "");
static_assert(same<invoke_result_t<long (*)(int), char>, long> && !is_invocable_v<long (*)(int), base>, "");
static_assert(conjunction_v<> && !conjunction_v<false_type, void> && disjunction_v<false_type, true_type> && negation_v<false_type>, "");
static_assert(same<make_index_sequence<3>, index_sequence<0, 1, 2>> && same<conditional_t<false, int, char>, char>, "");
)"
