#include "ptx/intrinsics.hpp"

#include <llvm/Support/Regex.h>

namespace lockstep::compiler::ptx {
namespace {

/// The first expression that matches the whole name gives the text. A `*` stands for all operands, in order. Clang 19
/// and 22 have different names for the barriers.
constexpr std::pair<const char*, const char*> intrinsic_texts[] = {
    {R"(read\.ptx\.sreg\.warpsize)", "mov.u32 %0, WARP_SZ;"},
    {R"(read\.ptx\.sreg\.(clock64|globaltimer))", R"(mov.u64 %0, %\1;)"},
    {R"(read\.ptx\.sreg\.(lanemask|cluster|globaltimer)\.(.*))", R"(mov.u32 %0, %\1_\2;)"},
    {R"(read\.ptx\.sreg\.(.*))", R"(mov.u32 %0, %\1;)"},
    {R"(is_explicit_cluster)", "mov.pred %0, %is_explicit_cluster;"},

    {R"(barrier0)", "bar.sync 0;"},
    {R"(barrier0\.popc)", "bar.red.popc.u32 %0, 0, %1;"},
    {R"(barrier0\.(and|or))", R"(bar.red.\1.pred %0, 0, %1;)"},
    {R"(bar\.sync|barrier(\.n|\.sync|\.sync\.cnt)?|barrier\.cta\.sync\..*)", "bar.sync *;"},
    {R"(barrier\.cta\.arrive\..*)", "bar.arrive *;"},
    {R"(barrier\.cta\.red\.popc\..*)", "bar.red.popc.u32 *;"},
    {R"(barrier\.cta\.red\.(and|or)\..*)", R"(bar.red.\1.pred *;)"},
    {R"(bar\.warp\.sync|barrier\.cluster\..*|membar\..*|fence\.sc\.cluster|exit)", R"(\0 *;)"},
    {R"(nanosleep)", "nanosleep.u32 *;"},

    {R"((shfl\.sync\.[a-z]+)\.[if]32)", R"(\1.b32 %0, %2, %3, %4, %1;)"},
    {R"((shfl\.sync\.[a-z]+)\.[if]32p)", R"(\1.b32 %0|%1, %3, %4, %5, %2;)"},
    {R"(vote\.ballot\.sync)", "vote.sync.ballot.b32 %0, %2, %1;"},
    {R"(vote\.(all|any|uni)\.sync)", R"(vote.sync.\1.pred %0, %2, %1;)"},
    {R"(match\.any\.sync\.i(32|64))", R"(match.any.sync.b\1 %0, %2, %1;)"},
    {R"(match\.all\.sync\.i(32|64)p)", R"(match.all.sync.b\1 %0|%1, %3, %2;)"},
    {R"(redux\.sync\.(add|min|max))", R"(\0.s32 *;)"},
    {R"(redux\.sync\.u(min|max))", R"(redux.sync.\1.u32 *;)"},
    {R"(redux\.sync\.(and|or|xor))", R"(\0.b32 *;)"},
    {R"(activemask)", "activemask.b32 *;"},

    {R"(isspacep\.(global|shared|local|const))", R"(\0 *;)"},
    {R"(isspacep\.shared\.cluster)", "isspacep.shared *;"},
    {R"(atomic\.load\.(inc|dec)\.32.*)", R"(atom.\1.u32 %0, [%1], %2;)"},

    {R"(prmt)", "prmt.b32 *;"},
    {R"(fns)", "fns.b32 *;"},
    {R"(mulhi\.(u?)(s|i|ll))", "mul.hi.INTEGER *;"},
    {R"(mul24\.(u?)i)", "mul24.lo.INTEGER *;"},
    {R"(sad\.(u?)(s|i|ll))", "sad.INTEGER *;"},
    {R"(saturate(\.ftz)?\.[fd])", R"(cvt\1.sat.RESULT.RESULT *;)"},
    {R"(floor(\.ftz)?\.[fd])", R"(cvt.rmi\1.RESULT.RESULT *;)"},
    {R"(ceil(\.ftz)?\.[fd])", R"(cvt.rpi\1.RESULT.RESULT *;)"},
    {R"(trunc(\.ftz)?\.[fd])", R"(cvt.rzi\1.RESULT.RESULT *;)"},
    {R"(round(\.ftz)?\.[fd])", R"(cvt.rni\1.RESULT.RESULT *;)"},
    {R"(sqrt\.f)", "sqrt.rn.f32 *;"},
    {R"(f(abs|min|max)(\.ftz)?(\.xorsign\.abs)?\.(f|d|f32|f64))", R"(\1\2\3.RESULT *;)"},
    {R"(f(min|max)(\.ftz)?\.nan(\.xorsign\.abs)?\.f)", R"(\1\2.NaN\3.f32 *;)"},
    {R"(((add|mul|div|fma|rcp|sqrt|rsqrt|sin|cos|lg2|ex2)\..*)\.(f|d|f32|f64))", R"(\1.RESULT *;)"},

    {R"([fd]2(u?)(i|ll)\.(r.)(\.ftz)?)", R"(cvt.\3i\4.INTEGER.SOURCE *;)"},
    {R"((u?)(i|ll)2[fd]\.(r.))", R"(cvt.\3.RESULT.INTEGER *;)"},
    {R"(d2f\.(.*))", R"(cvt.\1.f32.f64 *;)"},
    {R"(f2h\.(.*))", R"(cvt.\1.f16.f32 *;)"},
    {R"(f2(bf16|tf32)\.(.*))", R"(cvt.\2.\1.f32 *;)"},
    {R"(ff2(b?f16x2)\.(.*))", R"(cvt.\2.\1.f32 *;)"},
    {R"(d2i\.lo)", "mov.b64 {%0, _}, %1;"},
    {R"(d2i\.hi)", "mov.b64 {_, %0}, %1;"},
    {R"(lohi\.i2d)", "mov.b64 %0, {%1, %2};"},
    {R"(bitcast\.(f2i|i2f))", "mov.b32 *;"},
    {R"(bitcast\.(d2ll|ll2d))", "mov.b64 *;"},
};

void substitute_word(std::string& text, StringRef word, const Twine& instead) {
  for (size_t at = 0; (at = text.find(word)) != std::string::npos;) text.replace(at, word.size(), instead.str());
}

/// `RESULT` and `SOURCE` are floating-point types. `INTEGER` is unsigned if the first group matched a `u`.
std::string fill_in(std::string text, const CallInst& call, bool is_unsigned) {
  const Type* const result = call.getType();
  const Type* const source = call.arg_empty() ? result : call.getArgOperand(0)->getType();
  substitute_word(text, "RESULT", "f" + Twine(result->getScalarSizeInBits()));
  substitute_word(text, "SOURCE", "f" + Twine(source->getScalarSizeInBits()));
  substitute_word(text, "INTEGER",
                  (is_unsigned ? "u" : "s") + Twine((result->isIntegerTy() ? result : source)->getScalarSizeInBits()));
  std::string operands;
  for (unsigned i = 0; i < call.arg_size() + (result->isVoidTy() ? 0 : 1); ++i)
    operands += (i == 0 ? "%" : ", %") + std::to_string(i);
  substitute_word(text, "*", operands);
  return text;
}

}  // namespace

std::string text_of_intrinsic(const CallInst& call) {
  const StringRef name = callee_name(&call).drop_front(nvvm_prefix.size());
  for (const auto& [expression, text] : intrinsic_texts) {
    const Regex pattern(expression);
    SmallVector<StringRef> groups;
    if (!pattern.match(name, &groups) || groups[0] != name) continue;
    return fill_in(pattern.sub(text, name), call, groups.size() > 1 && groups[1] == "u");
  }
  return "";
}

}  // namespace lockstep::compiler::ptx
