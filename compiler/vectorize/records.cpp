#include "records.hpp"

#include "finish/atomics.hpp"
#include "steps.hpp"

namespace lockstep::compiler {
namespace {

using namespace PatternMatch;

/// An address as a sum of values, each times a constant, and a constant.
struct address_terms {
  enum class extension { none, sign, zero };

  explicit address_terms(Value* address) {
    for (const DataLayout& layout = cast<Instruction>(address)->getDataLayout(); isa<GEPOperator>(address);) {
      offset_scales scales;
      APInt offset(64, 0);
      if (!cast<GEPOperator>(address)->collectOffset(layout, 64, scales, offset)) break;
      constant += offset.getZExtValue();
      for (const auto& [index, scale] : scales)
        add(index, scale.getZExtValue(), index->getType()->isIntegerTy(64) ? extension::none : extension::sign);
      address = cast<GEPOperator>(address)->getPointerOperand();
    }
    scaled[{address, extension::none}] = 1;
  }

  std::map<std::pair<const Value*, extension>, uint64_t> scaled;
  uint64_t constant = 0;

 private:
  void add(Value* value, uint64_t scale, extension how, unsigned depth = 0) {
    constexpr unsigned deepest = 6;
    const auto number = [&](const APInt& each) {
      return how == extension::zero ? each.getZExtValue() : static_cast<uint64_t>(each.getSExtValue());
    };
    const APInt* factor = nullptr;
    if (match(value, m_APInt(factor))) return static_cast<void>(constant += scale * number(*factor));
    if (how == extension::none && isa<SExtInst, ZExtInst>(value))
      return add(cast<Instruction>(value)->getOperand(0), scale,
                 isa<SExtInst>(value) ? extension::sign : extension::zero, depth);
    auto* const sum = dyn_cast<BinaryOperator>(value);
    const bool is_exact = sum != nullptr && depth < deepest &&
                          (how == extension::none || !isa<OverflowingBinaryOperator>(sum) ||
                           (how == extension::sign ? sum->hasNoSignedWrap() : sum->hasNoUnsignedWrap()));
    if (is_exact && match(sum, m_AddLike(m_Value(), m_Value()))) {
      for (Value* operand : sum->operands()) add(operand, scale, how, depth + 1);
    } else if (is_exact && match(sum, m_Mul(m_Value(), m_APInt(factor)))) {
      add(sum->getOperand(0), scale * number(*factor), how, depth + 1);
    } else if (is_exact && match(sum, m_Shl(m_Value(), m_APInt(factor))) && factor->ult(31)) {
      add(sum->getOperand(0), scale << factor->getZExtValue(), how, depth + 1);
    } else {
      scaled[{value, how}] += scale;
    }
  }
};

/// Accesses of one kind and family, with nothing between them that they could not pass.
struct open_run {
  unsigned family;
  std::vector<record::member> members;

  [[nodiscard]] bool stores() const { return isa<StoreInst>(members[0].access); }

  [[nodiscard]] bool can_pass(const Instruction& each) const {
    if (!each.mayHaveSideEffects() && !(stores() && each.mayReadFromMemory())) return true;
    return isa<LoadInst, StoreInst>(each) && !each.isVolatile() && are_surely_apart(each, *members[0].access);
  }

  /// No bytes are read that may lie on a page which the thread does not touch.
  [[nodiscard]] bool may_read(int64_t start, int64_t bytes, const record::member& first) const {
    constexpr int64_t near = 256;
    return (start == first.offset && getLoadStoreAlignment(first.access) >= bytes) ||
           any_of(members, [&](const record::member& each) {
             return each.offset + each.bytes >= start + bytes && each.offset < start + near;
           });
  }

  void close(const shapes& known, std::vector<record>& into) {
    stable_sort(members, [](const auto& a, const auto& b) { return a.offset < b.offset; });
    const auto overlap = [](const auto& a, const auto& b) { return a.offset + a.bytes > b.offset; };
    if (stores() && std::ranges::adjacent_find(members, overlap) != members.end()) return;
    for (ArrayRef<record::member> rest = members; !rest.empty();)
      rest = rest.drop_front(take_record(rest, known, into));
  }

 private:
  /// Returns how many of `rest` it has dealt with.
  size_t take_record(ArrayRef<record::member> rest, const shapes& known, std::vector<record>& into) const {
    const record::member& first = rest[0];
    const shape address = known[getLoadStorePointerOperand(first.access)];
    for (const int64_t bytes : {16, 8, 4}) {
      record made{rest.take_while([&](const auto& each) { return each.offset + each.bytes <= first.offset + bytes; }),
                  bytes, family, first.offset};
      int64_t filled = 0, end = 0;
      for (record::member& each : made.members) {
        filled += each.bytes;
        end = std::max(end, (each.offset -= first.offset) + each.bytes);
      }
      if (made.members.size() < 2 || 2 * end <= bytes || (is_dense(address, first.bytes) && address.stride != bytes) ||
          !(stores() ? filled == bytes : may_read(first.offset, bytes, first)))
        continue;
      sort(made.members, [](const auto& a, const auto& b) { return a.access->comesBefore(b.access); });
      return into.emplace_back(std::move(made)).members.size();
    }
    return 1;
  }
};

/// 0 unless it could be part of a record.
int64_t member_bytes(Instruction& each, const shapes& known) {
  Value* const address = getLoadStorePointerOperand(&each);
  if (address == nullptr || each.isVolatile() || !isa<Instruction>(address)) return 0;
  const auto bits = static_cast<int64_t>(each.getDataLayout().getTypeSizeInBits(getLoadStoreType(&each)));
  const bool is_simple = known[address].is_linear() && std::abs(known[address].stride) <= bits / 8;
  return is_contained({8, 16, 32, 64}, bits) && !is_simple ? bits / 8 : 0;
}

}  // namespace

bool are_surely_apart(const Instruction& one, const Instruction& other) {
  const auto object = [](const Instruction& each) { return getUnderlyingObject(getLoadStorePointerOperand(&each)); };
  const auto is_given = [](const Value* each) { return isa<LoadInst>(each) && reads_arguments(*cast<LoadInst>(each)); };
  const auto is_own = [](const Value* each) { return isa<AllocaInst>(each) || is_in_shared_memory(each); };
  const Value* const a = object(one);
  const Value* const b = object(other);
  if (is_own(a) && is_own(b)) return a != b && (isa<AllocaInst>(a) || isa<AllocaInst>(b));
  return (is_own(a) && is_given(b)) || (is_own(b) && is_given(a)) || reads_arguments(one) || reads_arguments(other);
}

bool is_dense(shape address, int64_t element_bytes) {
  return address.is_linear() && address.stride % element_bytes == 0 && std::abs(address.stride) <= 4 * element_bytes;
}

std::vector<record> find_records(BasicBlock& block, const shapes& known) {
  std::vector<record> found;
  std::map<decltype(address_terms::scaled), unsigned> families;
  std::vector<open_run> open;
  for (Instruction& each : block) {
    const int64_t bytes = member_bytes(each, known);
    std::optional<open_run> own;
    if (bytes != 0) {
      const address_terms terms(getLoadStorePointerOperand(&each));
      own = {families.try_emplace(terms.scaled, families.size()).first->second,
             {{&each, static_cast<int64_t>(terms.constant), bytes}}};
    }
    erase_if(open, [&](open_run& run) {
      if (own && own->family == run.family && own->stores() == run.stores()) {
        run.members.push_back(std::exchange(own, std::nullopt)->members[0]);
        return false;
      }
      return !run.can_pass(each) && (run.close(known, found), true);
    });
    if (own) open.push_back(*own);
  }
  for (open_run& run : open) run.close(known, found);
  return found;
}

}  // namespace lockstep::compiler
