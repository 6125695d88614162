#include "ptx/types.hpp"

namespace lockstep::compiler::ptx {

std::optional<data_type> type_named(StringRef name) {
  using enum data_type::family;
  static const StringMap<data_type> types{{"pred", pred},
                                          {"b1", {untyped, 1}},
                                          {"e4m3", {e4m3, 8}},
                                          {"e5m2", {e5m2, 8}},
                                          {"b8", {untyped, 8}},
                                          {"b16", {untyped, 16}},
                                          {"b32", b32},
                                          {"b64", b64},
                                          {"b128", {untyped, 128}},
                                          {"u2", {unsigned_integer, 2}},
                                          {"u4", {unsigned_integer, 4}},
                                          {"u8", {unsigned_integer, 8}},
                                          {"u16", {unsigned_integer, 16}},
                                          {"u32", {unsigned_integer, 32}},
                                          {"u64", {unsigned_integer, 64}},
                                          {"s2", {signed_integer, 2}},
                                          {"s4", {signed_integer, 4}},
                                          {"s8", {signed_integer, 8}},
                                          {"s16", {signed_integer, 16}},
                                          {"s32", s32},
                                          {"s64", {signed_integer, 64}},
                                          {"u16x2", {unsigned_integer, 32, 2}},
                                          {"s16x2", {signed_integer, 32, 2}},
                                          {"f32", f32},
                                          {"f64", f64},
                                          {"f16", {f16, 16}},
                                          {"f16x2", {f16, 32, 2}},
                                          {"bf16", {bf16, 16}},
                                          {"bf16x2", {bf16, 32, 2}},
                                          {"tf32", {tf32, 32}},
                                          {"e4m3x2", {e4m3, 16, 2}},
                                          {"e5m2x2", {e5m2, 16, 2}}};
  const auto found = types.find(name);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace lockstep::compiler::ptx
