#include <llvm/Analysis/ConstantFolding.h>

#include "link/link.hpp"

namespace lockstep::compiler {
namespace {

struct value_writer {
  const DataLayout& layout;
  manifest::symbol& into;
  function_ref<size_t(GlobalValue&)> symbol_of;

  char* room(uint64_t offset, uint64_t bytes) const {
    if (into.first_value.size() < offset + bytes) into.first_value.resize(offset + bytes);
    return &into.first_value[offset];
  }

  void write(const APInt& bits, uint64_t offset) const {
    const unsigned bytes = (bits.getBitWidth() + 7) / 8;
    StoreIntToMemory(bits, reinterpret_cast<uint8_t*>(room(offset, bytes)), bytes);
  }

  void write(Constant* value, uint64_t offset) const {
    if (value->isNullValue() || isa<UndefValue>(value)) return;
    if (const auto* const whole = dyn_cast<ConstantInt>(value)) return write(whole->getValue(), offset);
    if (const auto* const real = dyn_cast<ConstantFP>(value)) return write(real->getValue().bitcastToAPInt(), offset);
    if (const auto* const array = dyn_cast<ConstantDataSequential>(value)) {
      return void(copy(array->getRawDataValues(), room(offset, array->getRawDataValues().size())));
    }
    if (isa<ConstantAggregate>(value)) {
      auto* const record = dyn_cast<StructType>(value->getType());
      for (const Use& part : value->operands()) {
        const unsigned number = part.getOperandNo();
        write(cast<Constant>(part),
              offset + (record != nullptr ? layout.getStructLayout(record)->getElementOffset(number)
                                          : number * layout.getTypeAllocSize(part->getType())));
      }
      return;
    }
    GlobalValue* target = nullptr;
    if (APInt distance; IsConstantOffsetFromGlobal(value, target, distance, layout)) {
      into.relocations.push_back({offset, symbol_of(*target)});
      return write(distance.sextOrTrunc(64), offset);
    }
    const auto* const conversion = dyn_cast<ConstantExpr>(value);
    if (conversion == nullptr || !conversion->isCast())
      throw std::runtime_error("cannot work out the first value of " + into.title);
    write(conversion->getOperand(0), offset);
  }
};

}  // namespace

void write_first_value(const GlobalVariable& variable, manifest::symbol& into,
                       function_ref<size_t(GlobalValue&)> symbol_of) {
  value_writer{variable.getParent()->getDataLayout(), into, symbol_of}.write(
      const_cast<Constant*>(variable.getInitializer()), 0);
}

}  // namespace lockstep::compiler
