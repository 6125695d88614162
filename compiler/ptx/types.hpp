// PTX's types.
#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include "llvm.hpp"

namespace lockstep::compiler::ptx {

struct data_type {
  enum class family { predicate, untyped, unsigned_integer, signed_integer, native_float, f16, bf16, tf32, e4m3, e5m2 };

  family kind;
  /// Of all lanes together.
  unsigned bits;
  unsigned lanes = 1;

  [[nodiscard]] bool is_signed() const { return kind == family::signed_integer; }
  [[nodiscard]] bool is_half() const { return kind == family::f16 || kind == family::bf16; }
  [[nodiscard]] bool is_float() const { return kind >= family::native_float; }
  [[nodiscard]] data_type lane() const { return {kind, bits / lanes}; }
  [[nodiscard]] data_type doubled() const { return {kind, 2 * bits}; }
  bool operator==(const data_type&) const = default;

  /// `float`, `double`, or else an integer that holds the bits.
  [[nodiscard]] Type* in(LLVMContext& context) const {
    if (kind != family::native_float) return Type::getIntNTy(context, bits);
    return bits == 32 ? Type::getFloatTy(context) : Type::getDoubleTy(context);
  }
};

constexpr data_type untyped(unsigned bits) { return {data_type::family::untyped, bits}; }

inline constexpr data_type pred{data_type::family::predicate, 1};
inline constexpr data_type b32 = untyped(32);
inline constexpr data_type b64 = untyped(64);
inline constexpr data_type s32{data_type::family::signed_integer, 32};
inline constexpr data_type f32{data_type::family::native_float, 32};
inline constexpr data_type f64{data_type::family::native_float, 64};

/// `name` has no dot.
std::optional<data_type> type_named(StringRef name);

}  // namespace lockstep::compiler::ptx
