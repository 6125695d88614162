// The loads and stores of row walks. Their tile has a vector of the lanes' elements for each of some turns.
#include "widener.hpp"

namespace lockstep::compiler {
namespace {

/// As many vectors as each has elements. Every stage swaps the blocks beside the diagonal, at half the size.
void transpose(IRBuilder<>& builder, MutableArrayRef<Value*> rows) {
  const auto size = static_cast<int>(rows.size());
  for (int block = size / 2; block != 0; block /= 2) {
    SmallVector<int> upper, lower;
    for (int place = 0; place < size; ++place) {
      upper.push_back((place & block) == 0 ? place : size + place - block);
      lower.push_back(upper.back() + block);
    }
    for (int row = 0; row < size; ++row) {
      if ((row & block) != 0) continue;
      Value* const first = builder.CreateShuffleVector(rows[row], rows[row + block], upper);
      rows[row + block] = builder.CreateShuffleVector(rows[row], rows[row + block], lower);
      rows[row] = first;
    }
  }
}

}  // namespace

/// Between the tile and the lanes' rows, from `first_turn` on. A lane that does not run has a spare row.
void widener::move_tile(Instruction& access, const row_walk& walk, Value* tile, Value* first_turn) {
  const unsigned turns = tile_for(version_).turns;
  Type* const element = getLoadStoreType(&access);
  auto* const piece = FixedVectorType::get(element, turns);
  Value* const starts = builder.CreateSelect(mask, builder.CreateGEP(element, lanes_of(walk.start), first_turn),
                                             builder.CreateVectorSplat(version_.lanes, variable(piece)));
  AllocaInst* const table = variable(starts->getType());
  builder.CreateStore(starts, table);
  Value* const left = builder.CreateSub(base_of(walk.tiled_turns), first_turn);
  Value* const whole = Constant::getAllOnesValue(piece->getWithNewType(builder.getInt1Ty()));
  Value* const in_row = tile_for(version_).least == turns
                            ? whole
                            : builder.CreateICmpULT(builder.CreateStepVector(piece->getWithNewType(left->getType())),
                                                    builder.CreateVectorSplat(turns, left));
  repeat(version_.lanes / turns, [&](Value* square) {
    Value* const first_lane = builder.CreateMul(square, builder.getInt64(turns));
    const auto place = [&](unsigned number, bool in_tile) {
      if (in_tile)
        return builder.CreateGEP(element, tile,
                                 builder.CreateAdd(first_lane, builder.getInt64(uint64_t{number} * version_.lanes)));
      Value* const row = row_address({table, 0}, builder.CreateAdd(first_lane, builder.getInt64(number)));
      prefetch(builder, row, 256, cache::second);
      return row;
    };
    const bool loads = isa<LoadInst>(access);
    SmallVector<Value*> pieces;
    for (unsigned number = 0; number < turns; ++number) {
      pieces.push_back(builder.CreateMaskedLoad(piece, place(number, !loads), Align(1), loads ? in_row : whole,
                                                Constant::getNullValue(piece)));
    }
    transpose(builder, pieces);
    for (unsigned number = 0; number < turns; ++number)
      builder.CreateMaskedStore(pieces[number], place(number, loads), Align(1), loads ? whole : in_row);
  });
}

Value* widener::access_walk(Instruction& access, const row_walk& walk) {
  ++accesses.consecutive;
  const unsigned turns = tile_for(version_).turns;
  VectorType* const all_lanes = vector_of(getLoadStoreType(&access));
  Value* const tile = reserve_locals(turns * access.getDataLayout().getTypeStoreSize(all_lanes));
  const auto through_tile = [&]() -> Value* {
    Value* const turn = base_of(walk.turn);
    Value* const in_tile = builder.CreateAnd(turn, turns - 1);
    const auto move_unless = [&](Value* is_early) {
      choose(
          is_early, [] { return nullptr; },
          [&] { return move_tile(access, walk, tile, builder.CreateSub(turn, in_tile)), nullptr; });
    };
    Value* const slot = builder.CreateGEP(all_lanes, tile, in_tile);
    if (isa<LoadInst>(access))
      return move_unless(builder.CreateIsNotNull(in_tile)), builder.CreateAlignedLoad(all_lanes, slot, Align(1));
    builder.CreateAlignedStore(lanes_of(access.getOperand(0)), slot, Align(1));
    Value* const goes_on =
        builder.CreateICmpNE(builder.CreateAdd(turn, builder.getInt64(1)), base_of(walk.tiled_turns));
    return move_unless(builder.CreateAnd(goes_on, builder.CreateICmpNE(in_tile, builder.getInt64(turns - 1)))), nullptr;
  };
  Value* const hindered = builder.CreateAnd(builder.CreateNot(builder.CreateFreeze(lanes_of(walk.is_alone))), mask);
  Value* const is_tiled = builder.CreateICmpULT(base_of(walk.turn), base_of(walk.tiled_turns));
  return choose(builder.CreateAnd(is_tiled, builder.CreateNot(any(hindered))), through_tile,
                [&] { return access_scattered(access); });
}

}  // namespace lockstep::compiler
