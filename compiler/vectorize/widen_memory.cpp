// Loads and stores. None touches an address that no running lane names.
#include "short_indices.hpp"
#include "widener.hpp"

namespace lockstep::compiler {
namespace {

/// 0 if vectors of it do not lie in memory as arrays do.
int64_t element_bytes(const Type* type) {
  const unsigned bits = type->isPointerTy() ? 64 : type->getScalarSizeInBits();
  return is_contained({8U, 16U, 32U, 64U}, bits) ? bits / 8 : 0;
}

/// Whether it comes from a clamp, a choice or a remainder. Other guards test for overflow, and hardly ever fail.
bool bends_at_edges(const Value* address, const shapes& known) {
  SmallSetVector<const Value*, 16> guarded;
  guarded.insert(address);
  for (size_t next = 0; next < guarded.size(); ++next) {
    if (!known[guarded[next]].guarded) continue;
    const auto& each = *cast<Instruction>(guarded[next]);
    if (isa<MinMaxIntrinsic, SelectInst>(each) ||
        is_contained({Instruction::URem, Instruction::SRem, Instruction::And}, each.getOpcode()))
      return true;
    guarded.insert(each.value_op_begin(), each.value_op_end());
  }
  return false;
}

}  // namespace

Value* widener::access(Instruction& instruction) {
  if (const auto walk = walks_.find(&instruction);
      walk != walks_.end() && known_[walk->second.tiled_turns].is_uniform())
    return access_walk(instruction, walk->second);
  Value* const address = getLoadStorePointerOperand(&instruction);
  const shape found = known_[address];
  const int64_t bytes = element_bytes(getLoadStoreType(&instruction));
  const auto scattered = [&] { return access_scattered(instruction); };
  const auto holds = [&] { return found.guarded ? builder.CreateFreeze(holds_for(address)) : builder.getTrue(); };
  if (found.is_linear() && found.stride == 0) {
    ++accesses.uniform;
    return choose(holds(), [&] { return access_one_place(instruction); }, scattered);
  }

  const bool has_masks =
      version_.processor == instruction_set::avx512 || (version_.processor == instruction_set::avx2 && bytes >= 4);
  const bool is_load = isa<LoadInst>(instruction);
  if (bytes == 0 || !is_dense(found, bytes) || (!has_masks && !is_load && std::abs(found.stride) != bytes)) {
    ++accesses.scattered;
    return scattered();
  }
  ++accesses.consecutive;
  fetch_ahead(address, base_of(address), found.stride);
  const auto step = static_cast<int>(found.stride / bytes);
  const auto plain = [&] { return access_run(instruction, step, false); };
  const auto masked = [&] { return access_run(instruction, step, true); };
  const auto* const array = dyn_cast<AllocaInst>(getUnderlyingObject(address));
  if (array != nullptr && step == 1 && found == known_[array]) return access_own(instruction);
  if (!has_masks) return choose(builder.CreateAnd(holds(), all_run()), plain, scattered);
  const auto bent = [&] {
    return is_load && bends_at_edges(address, known_) ? load_near_edge(instruction, step) : scattered();
  };
  // AVX2's masks are dear to make, and some processors are very slow to store under them.
  if (version_.processor == instruction_set::avx2 && (is_load || std::abs(step) == 1)) {
    return choose(holds(), [&] { return choose(all_run(), plain, masked); }, bent);
  }
  return choose(holds(), masked, bent);
}

// The processor's own prefetching follows neither masked loads nor a tile's many short rows. The next blocks go on
// where this one ends.
void widener::fetch_ahead(const Value* address, Value* start, int64_t stride) {
  if (in_inner_loop || is_in_shared_memory(address) || isa<AllocaInst>(getUnderlyingObject(address))) return;
  if (version_.extents[1] != 1) return prefetch(builder, start, 128, cache::first);
  for (int64_t line = 0; line < stride * version_.lanes; line += 64)
    prefetch(builder, start, 1024 + line, cache::first);
}

/// The lanes' own variables lie side by side, and are there whether the lanes run or not.
Value* widener::access_own(Instruction& instruction) {
  Value* const start = base_of(getLoadStorePointerOperand(&instruction));
  Value* const old =
      builder.CreateFreeze(builder.CreateAlignedLoad(vector_of(getLoadStoreType(&instruction)), start, Align(1)));
  auto* const store = dyn_cast<StoreInst>(&instruction);
  if (store == nullptr) return old;
  return builder.CreateAlignedStore(builder.CreateSelect(mask, lanes_of(store->getValueOperand()), old), start,
                                    Align(1));
}

/// Of several stores to one place, the last thread's stays.
Value* widener::access_one_place(Instruction& instruction) {
  auto* const store = dyn_cast<StoreInst>(&instruction);
  if (store == nullptr) {
    return builder.CreateVectorSplat(version_.lanes,
                                     copy(instruction, [&](Value* address) { return base_of(address); }));
  }
  Value* const above = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, bits_of(mask), builder.getTrue());
  Value* const last = builder.CreateXor(above, version_.lanes - 1);
  return builder.CreateAlignedStore(builder.CreateExtractElement(lanes_of(store->getValueOperand()), last),
                                    base_of(store->getPointerOperand()), store->getAlign());
}

/// The lanes are `step` elements apart. Unless `masked`, they must all run, and only a load may have gaps.
Value* widener::access_run(Instruction& instruction, int step, bool masked) {
  Type* const element = getLoadStoreType(&instruction);
  const auto lanes = static_cast<int>(version_.lanes);
  const int lowest = std::min(0, step * (lanes - 1));
  std::vector<int> place_of_lane;
  std::vector<int> lane_at(static_cast<size_t>(lanes) * std::abs(step), lanes);  // In a gap, one of a second vector.
  for (int lane = 0; lane < lanes; ++lane) lane_at[place_of_lane.emplace_back(lane * step - lowest)] = lane;
  const auto spread = [&](Value* vector) {
    return step == 1 ? vector : builder.CreateShuffleVector(vector, Constant::getNullValue(vector->getType()), lane_at);
  };

  Value* start = base_of(getLoadStorePointerOperand(&instruction));
  if (lowest != 0) start = builder.CreateGEP(element, start, builder.getInt64(lowest));
  const Align any_place(1);
  if (auto* const store = dyn_cast<StoreInst>(&instruction)) {
    Value* const values = spread(lanes_of(store->getValueOperand()));
    if (masked) return builder.CreateMaskedStore(values, start, any_place, spread(mask));
    return builder.CreateAlignedStore(values, start, any_place);
  }
  // A gap between two lanes is too short to be a page of its own, but the one after the last lane may start one.
  Type* const run =
      FixedVectorType::get(element, static_cast<unsigned>(lane_at.size()) - (masked ? 0 : std::abs(step) - 1));
  Value* const values = masked
                            ? builder.CreateMaskedLoad(run, start, any_place, spread(mask), Constant::getNullValue(run))
                            : static_cast<Value*>(builder.CreateAlignedLoad(run, start, any_place));
  return step == 1 ? values : builder.CreateShuffleVector(values, place_of_lane);
}

/// Most lanes still have the address that the stride gives, and often all that run.
Value* widener::load_near_edge(Instruction& load, int step) {
  Value* const address = getLoadStorePointerOperand(&load);
  // As integers: LLVM 22 makes bad code of a comparison of vectors of addresses that share a scalar one.
  Type* const wide = builder.getInt64Ty();
  Value* const distances = builder.CreateSub(builder.CreatePtrToInt(lanes_of(address), vector_of(wide)),
                                             linear_lanes(builder.CreatePtrToInt(base_of(address), wide), 0));
  Value* const in_line =
      builder.CreateFreeze(builder.CreateICmpEQ(distances, linear_lanes(builder.getInt64(0), known_[address].stride)));
  Value* const all = mask;
  mask = builder.CreateAnd(all, in_line);
  Value* const most = access_run(load, step, true);
  mask = builder.CreateAnd(all, builder.CreateNot(in_line));
  Value* const values = choose(
      builder.CreateNot(any(mask)), [&] { return most; },
      [&] { return builder.CreateSelect(in_line, most, access_scattered(load)); });
  mask = all;
  return values;
}

Value* widener::access_scattered(Instruction& instruction) {
  Type* const element = getLoadStoreType(&instruction);
  if (version_.processor != instruction_set::avx512 || element_bytes(element) < 4) return lane_by_lane(instruction);
  Value* const addresses = lanes_of(getLoadStorePointerOperand(&instruction));
  if (auto* const store = dyn_cast<StoreInst>(&instruction)) {
    return builder.CreateMaskedScatter(lanes_of(store->getValueOperand()), addresses, Align(1), mask);
  }
  return builder.CreateMaskedGather(vector_of(element), addresses, Align(1), mask,
                                    Constant::getNullValue(vector_of(element)));
}

}  // namespace lockstep::compiler
