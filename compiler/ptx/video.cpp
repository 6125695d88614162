// The video instructions: on one selected part of each word, or on two or four lanes.
// An H100 has no scalar ones. Those here follow what ptxas makes of them, which at the edges is not what the ISA says.
#include "ptx/comparisons.hpp"

namespace lockstep::compiler::ptx {
namespace {

struct word_part {
  unsigned index = 0, bits = 32;
};

[[noreturn]] void refuse_selector(const emitter& e, const operand& named) {
  e.refuse("'" + named.name + "' cannot have the selector '." + named.selector + "'");
}

word_part selected_part(const emitter& e, const operand& named) {
  if (named.selector.empty()) return {};
  if (!is_contained({"b0", "b1", "b2", "b3", "h0", "h1"}, named.selector)) refuse_selector(e, named);
  return {static_cast<unsigned>(named.selector[1] - '0'), named.selector[0] == 'b' ? 8U : 16U};
}

/// `vset` names no type for its result, which takes that of the first source.
bool is_signed_at(const emitter& e, unsigned place) {
  return e.type(e.opcode().starts_with("vset") && place != 0 ? place - 1 : place).is_signed();
}

Value* read_part(emitter& e, unsigned place) {
  const word_part part = selected_part(e, e.at(place));
  if (e.at(place).negated && !e.is("vmad")) e.refuse("an operand cannot be negated");
  return e.resize(e.field(e.read_whole(e.at(place), b32), part.index, part.bits), 64, is_signed_at(e, place));
}

/// On signed integers that are wide enough for it to be exact.
Value* video_operation(emitter& e, Value* a, Value* b) {
  const StringRef name = e.opcode().rtrim("24");
  if (name == "vadd") return e.CreateAdd(a, b);
  if (name == "vsub") return e.CreateSub(a, b);
  if (name == "vabsdiff") return e.CreateBinaryIntrinsic(Intrinsic::abs, e.CreateSub(a, b), e.getFalse());
  if (name == "vmin" || name == "vmax") return e.extreme(name == "vmax", a, b, true);
  if (name == "vset") return e.CreateZExt(compare_integers(e, a, b, true), a->getType());
  if (name == "vavrg") {
    Value* const sum = e.CreateAdd(a, b);
    return e.CreateAShr(e.CreateAdd(sum, e.CreateZExt(e.CreateIsNotNeg(sum), sum->getType())), 1);
  }
  Value* const amount = e.has("wrap") ? e.CreateAnd(b, 31) : e.extreme(false, b, e.like(b, 32), false);
  return name == "vshl" ? e.CreateShl(a, amount) : e.CreateAShr(a, amount);
}

Value* replace_part(emitter& e, Value* word, word_part part, Value* value) {
  const unsigned start = part.index * part.bits;
  Value* const kept = e.CreateAnd(word, ~APInt::getBitsSet(32, start, start + part.bits));
  return e.CreateOr(kept, e.CreateShl(e.resize(e.resize(value, part.bits), 32), start));
}

Value* sign_extend_from(emitter& e, Value* value, unsigned bits) { return e.resize(e.resize(value, bits), 64, true); }

/// For a part of `bits` bits.
Value* saturate_scalar(emitter& e, Value* result, unsigned bits, bool is_signed) {
  // A shift has 34 bits, and saturates to a word whatever the part.
  if (e.opcode().starts_with("vsh"))
    return sign_extend_from(e, e.clamp(sign_extend_from(e, result, 34), 32, is_signed), 32);
  // In a part a negative number becomes the greatest, and an unsigned word has no upper bound.
  if (bits < 32) return e.extreme(false, result, e.getInt64(maxUIntN(is_signed ? bits - 1 : bits)), false);
  return is_signed ? e.clamp(result, 32, true) : e.extreme(true, result, e.getInt64(0), true);
}

void scalar_video(emitter& e) {
  const word_part target = selected_part(e, e.at(0));
  const bool is_signed = is_signed_at(e, 0), combines = e.has("add") || e.has("min") || e.has("max");
  if (combines && target.bits < 32) e.refuse("a second operation needs the whole destination");
  Value* result = video_operation(e, read_part(e, 1), read_part(e, 2));
  if (e.has("sat")) result = saturate_scalar(e, result, target.bits, is_signed);
  if (e.is("vadd") || e.is("vsub")) result = sign_extend_from(e, result, 32);
  if (combines) {
    Value* const other = e.resize(e.read(3, b32), 64, is_signed);
    result = e.has("add") ? e.CreateAdd(result, other) : e.extreme(e.has("max"), result, other, is_signed);
  }
  // The upper half of the destination takes that of the result.
  if (e.at(0).selector == "h1") result = e.CreateLShr(result, 16);
  e.write_whole(e.at(0), target.bits < 32 ? replace_part(e, e.read(3, b32), target, result) : e.resize(result, 32));
}

/// Every whole word counts as signed in the sum. The types decide only how that is shifted and saturated.
void video_multiply_add(emitter& e) {
  const bool negates_product = e.at(1).negated != e.at(2).negated, negates_addend = e.at(3).negated;
  const bool is_signed = is_signed_at(e, 1) || is_signed_at(e, 2) || negates_product || negates_addend;
  if (!e.at(3).selector.empty()) refuse_selector(e, e.at(3));
  Value* const product =
      e.CreateMul(sign_extend_from(e, read_part(e, 1), 32), sign_extend_from(e, read_part(e, 2), 32));
  Value* const addend = sign_extend_from(e, e.read_whole(e.at(3), b32), 32);
  Value* sum =
      e.CreateAdd(negates_product ? e.CreateNeg(product) : product, negates_addend ? e.CreateNeg(addend) : addend);
  if (e.has("po")) sum = e.CreateAdd(sum, e.getInt64(1));
  const auto scale = e.choose<uint64_t>({{"shr7", 7}, {"shr15", 15}});
  sum = is_signed ? e.CreateAShr(sum, scale) : e.CreateLShr(sum, scale);
  e.write(e.resize(e.has("sat") ? e.clamp(sum, 32, is_signed) : sum, 32));
}

/// The digits of a selector, the lowest lane's first. With none, they count up from `first`.
SmallVector<unsigned> selected_lanes(const emitter& e, unsigned place, unsigned lanes, unsigned first) {
  const operand& named = e.at(place);
  if (named.selector.empty()) return to_vector(seq(first, first + lanes));
  SmallVector<unsigned> digits;
  for (const char digit : reverse(StringRef(named.selector).drop_front())) digits.push_back(digit - '0');
  const unsigned end = place == 0 ? lanes : 2 * lanes;
  const bool complete = place == 0 ? !digits.empty() : digits.size() == lanes;
  if (named.selector[0] != (lanes == 2 ? 'h' : 'b') || !complete ||
      any_of(digits, [&](unsigned digit) { return digit >= end; })) {
    refuse_selector(e, named);
  }
  return digits;
}

/// Either source may take its lanes from both words.
void video_lanes(emitter& e) {
  const unsigned lanes = e.opcode().ends_with("2") ? 2 : 4, bits = 32 / lanes;
  if (e.at(1).negated || e.at(2).negated) e.refuse("an operand cannot be negated");
  Value* const words[] = {e.read_whole(e.at(1), b32), e.read_whole(e.at(2), b32)};
  const auto source = [&](unsigned place, unsigned lane) {
    const unsigned from = selected_lanes(e, place, lanes, (place - 1) * lanes)[lane];
    return e.resize(e.field(words[from / lanes], from % lanes, bits), 32, is_signed_at(e, place));
  };
  Value* whole = e.read(3, b32);
  for (const unsigned lane : selected_lanes(e, 0, lanes, 0)) {
    Value* result = video_operation(e, source(1, lane), source(2, lane));
    if (e.has("sat")) result = e.clamp(result, bits, is_signed_at(e, 0));
    whole = e.has("add") ? e.CreateAdd(whole, result) : replace_part(e, whole, {lane, bits}, result);
  }
  e.write_whole(e.at(0), whole);
}

}  // namespace

form_list video_forms() {
  return {
      {"vadd|vsub|vabsdiff|vmin|vmax.WORD.WORD.WORD.sat?.add|min|max?", {3, 4}, scalar_video},
      {"vshl|vshr.WORD.WORD.u32.sat?.clamp|wrap.add|min|max?", {3, 4}, scalar_video},
      {"vset.WORD.WORD.ORDER.add|min|max?", {3, 4}, scalar_video},
      {"vmad.WORD.WORD.WORD.po?.sat?.shr7|shr15?", {4}, video_multiply_add},
      {"vadd2|vsub2|vavrg2|vabsdiff2|vmin2|vmax2.WORD.WORD.WORD.sat|add?", {4}, video_lanes},
      {"vadd4|vsub4|vavrg4|vabsdiff4|vmin4|vmax4.WORD.WORD.WORD.sat|add?", {4}, video_lanes},
      {"vset2|vset4.WORD.WORD.ORDER.add?", {4}, video_lanes},
  };
}

}  // namespace lockstep::compiler::ptx
