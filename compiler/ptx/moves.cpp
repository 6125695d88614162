// Moves between registers, and addresses from one space to another.
#include <lockstep/cpu/compiled/primitives.hpp>

#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {
namespace {

/// How many parts `mov` packs or unpacks.
unsigned packed_parts(const emitter& e, const operand& vector) {
  const auto count = static_cast<unsigned>(vector.parts.size());
  if (!isPowerOf2_32(count) || count > 4 || e.type().bits < 8 * count)
    e.refuse("its type has no " + Twine(count) + " parts");
  return count;
}

void move_register(emitter& e) {
  const unsigned bits = e.type().bits;
  if (e.at(1).kind == operand::shape::vector) {
    const unsigned count = packed_parts(e, e.at(1));
    return e.write(e.pack(e.read_vector(1, untyped(bits / count), count)));
  }
  Value* const whole = e.read(1);
  if (e.at(0).kind != operand::shape::vector) return e.write(whole);
  const unsigned count = packed_parts(e, e.at(0));
  SmallVector<Value*> parts;
  for (unsigned i = 0; i < count; ++i) parts.push_back(e.field(e.bits_of(whole), i, bits / count));
  e.write_vector(parts);
}

void convert_address(emitter& e) {
  Value* const address = e.read(1);
  if (!e.names_shared()) return e.write(address);
  Value* const converted =
      e.has("to") ? e.shared_offset(e.CreateIntToPtr(address, e.getPtrTy())) : e.shared_pointer(address);
  e.write(e.resize(e.bits_of(converted), e.type().bits));
}

void test_space(emitter& e) {
  using enum detail::cpu::memory_space;
  const auto wanted = e.choose(
      {{"global", global}, {"local", local}, {"const", constant}, {"param", parameter}, {"param::entry", parameter}},
      shared);
  Value* const space = e.primitive("space_of", e.getInt32Ty(), e.CreateIntToPtr(e.read(1, b64), e.getPtrTy()));
  e.write(e.CreateICmpEQ(space, e.getInt32(static_cast<unsigned>(wanted))));
}

/// There is no cache to steer.
void create_policy(emitter& e) { e.write(e.getInt64(0)); }

}  // namespace

form_list move_forms() {
  return {
      {"mov.pred|BITS|b128|INT|FLOAT", {2}, move_register},
      {"mov.v2|v4.BITS|INT|FLOAT",
       {2},
       [](emitter& e) { e.write_vector(e.read_vector(1, e.type(), e.vector_length())); }},
      {"cvta.to?.SPACE.u32|u64", {2}, convert_address},
      {"isspacep.SPACE", {2}, test_space},
      // A block is a cluster of one.
      {"mapa.shared::cluster?.u32|u64", {3}, [](emitter& e) { e.write(e.read(1)); }},
      {"getctarank.shared::cluster?.u32|u64", {2}, [](emitter& e) { e.write(e.getInt32(0)); }},
      {"createpolicy.fractional?.EVICT_L2.EVICT_L2?.b64", {1, 2}, create_policy},
      {"createpolicy.range.global?.EVICT_L2.EVICT_L2?.b64", {4}, create_policy},
      {"createpolicy.cvt.L2.b64", {2}, create_policy},
  };
}

}  // namespace lockstep::compiler::ptx
