// The loads and stores of records. In memory, and in the gang's buffers, the lanes' records lie one after another.
#include "widener.hpp"

namespace lockstep::compiler {

void widener::begin_block(BasicBlock& block) {
  records_ = find_records(block, known_);
  record_of_.clear();
  address_tables_.clear();
  for (const record& whole : records_) {
    for (const record::member& each : whole.members) record_of_[each.access] = &whole;
  }
}

/// `at` is the member whose turn it is.
Value* widener::access_record(const record& whole, const record::member& at, Value* stored) {
  Value* const address = getLoadStorePointerOperand(at.access);
  Type* const all = FixedVectorType::get(builder.getInt32Ty(), static_cast<unsigned>(whole.bytes / 4) * version_.lanes);
  const auto apart = [&] { return stored != nullptr ? store_rows(whole, at, stored) : load_rows(whole, at); };
  if (!known_[address].is_linear() || known_[address].stride != whole.bytes) {
    ++accesses.scattered;
    return apart();
  }
  ++accesses.consecutive;
  Value* const start = builder.CreatePtrAdd(base_of(address), builder.getInt64(-at.offset));
  fetch_ahead(address, start, whole.bytes);
  Value* const result = choose(
      builder.CreateAnd(builder.CreateFreeze(holds_for(address)), all_run()),
      [&]() -> Value* {
        if (stored != nullptr) return builder.CreateAlignedStore(stored, start, Align(1));
        return builder.CreateAlignedLoad(all, start, Align(1));
      },
      apart);
  address_tables_.erase(whole.family);
  return result;
}

/// Returns where the address of each lane's record is, but for a distance. A lane that does not run has another's.
std::pair<Value*, int64_t> widener::address_table(const record& whole, const record::member& at) {
  const auto [found, is_new] = address_tables_.try_emplace(whole.family);
  auto& [table, place] = found->second;
  if (is_new) {
    Value* const addresses = builder.CreateFreeze(lanes_of(getLoadStorePointerOperand(at.access)));
    builder.CreateStore(addresses, table = variable(addresses->getType()));
    place = whole.start + at.offset;
    choose(
        all_run(), [] { return nullptr; },
        [&] {
          Value* const lane = builder.CreateBinaryIntrinsic(Intrinsic::cttz, bits_of(mask), builder.getTrue());
          Value* const other =
              builder.CreateLoad(builder.getPtrTy(), builder.CreateGEP(builder.getPtrTy(), table, lane));
          return builder.CreateStore(
              builder.CreateSelect(mask, addresses, builder.CreateVectorSplat(version_.lanes, other)), table);
        });
  }
  return {table, whole.start - place};
}

// The table is read as volatile, since a load is cheaper than taking a lane out of a register.
Value* widener::row_address(std::pair<Value*, int64_t> table, Value* lane) {
  Value* const start =
      builder.CreateLoad(builder.getPtrTy(), builder.CreateGEP(builder.getPtrTy(), table.first, lane), true);
  return builder.CreatePtrAdd(start, builder.getInt64(table.second));
}

Value* widener::load_rows(const record& whole, const record::member& at) {
  const auto words = static_cast<unsigned>(whole.bytes / 4);
  Type* const all = FixedVectorType::get(builder.getInt32Ty(), words * version_.lanes);
  if (words <= 2 && version_.processor == instruction_set::avx512) {
    Value* const starts =
        builder.CreatePtrAdd(lanes_of(getLoadStorePointerOperand(at.access)), builder.getInt64(-at.offset));
    Type* const rows = vector_of(builder.getIntNTy(32 * words));
    return builder.CreateBitCast(builder.CreateMaskedGather(rows, starts, Align(1), mask, Constant::getNullValue(rows)),
                                 all);
  }
  const auto table = address_table(whole, at);
  AllocaInst* const buffer = variable(all);
  const unsigned in_register = (4U << static_cast<unsigned>(version_.processor)) / words;
  repeat(version_.lanes / in_register, [&](Value* number) {
    SmallVector<Value*> rows;
    for (unsigned row = 0; row < in_register; ++row) {
      Value* const lane =
          builder.CreateAdd(builder.CreateMul(number, builder.getInt64(in_register)), builder.getInt64(row));
      rows.push_back(builder.CreateAlignedLoad(FixedVectorType::get(builder.getInt32Ty(), words),
                                               row_address(table, lane), Align(1)));
    }
    Value* const joined = in_register == 1 ? rows[0] : concatenateVectors(builder, rows);
    builder.CreateStore(joined, builder.CreateGEP(joined->getType(), buffer, number));
  });
  return builder.CreateLoad(all, buffer);
}

Value* widener::store_rows(const record& whole, const record::member& at, Value* stored) {
  const auto table = address_table(whole, at);
  AllocaInst* const buffer = variable(stored->getType());
  builder.CreateStore(stored, buffer);
  Type* const row = FixedVectorType::get(builder.getInt32Ty(), static_cast<unsigned>(whole.bytes / 4));
  for_each_lane([&](Value* lane) {
    builder.CreateAlignedStore(builder.CreateLoad(row, builder.CreateGEP(row, buffer, lane)), row_address(table, lane),
                               Align(1));
  });
  return nullptr;
}

void widener::load_record(const record& whole) {
  const auto words = static_cast<unsigned>(whole.bytes / 4);
  Value* const rows = access_record(whole, whole.members.front(), nullptr);
  for (const auto& [access, offset, bytes] : whole.members) {
    const auto first = static_cast<unsigned>(offset / 4),
               count = static_cast<unsigned>((offset + bytes + 3) / 4) - first;
    Type* const wide = vector_of(builder.getIntNTy(32 * count));
    std::vector<int> order;
    for (unsigned place = 0; place < count * version_.lanes; ++place)
      order.push_back(static_cast<int>(place / count * words + first + place % count));
    Value* const bits =
        builder.CreateLShr(builder.CreateBitCast(builder.CreateShuffleVector(rows, order), wide), offset % 4 * 8);
    made_[access].lanes = builder.CreateBitOrPointerCast(
        builder.CreateTrunc(bits, vector_of(builder.getIntNTy(static_cast<unsigned>(8 * bytes)))),
        vector_of(access->getType()));
  }
}

void widener::store_record(const record& whole) {
  const auto count = static_cast<unsigned>(whole.bytes / 4);
  SmallVector<Value*> words(count, Constant::getNullValue(vector_of(builder.getInt32Ty())));
  for (const auto& [access, offset, bytes] : whole.members) {
    Value* const bits = builder.CreateBitOrPointerCast(builder.CreateFreeze(lanes_of(access->getOperand(0))),
                                                       vector_of(builder.getIntNTy(static_cast<unsigned>(8 * bytes))));
    for (int64_t word = offset / 4; 4 * word < offset + bytes; ++word) {
      Value* const part = builder.CreateZExtOrTrunc(
          builder.CreateLShr(bits, std::max<int64_t>(4 * word - offset, 0) * 8), words[0]->getType());
      words[word] = builder.CreateOr(builder.CreateShl(part, std::max<int64_t>(offset - 4 * word, 0) * 8), words[word]);
    }
  }
  access_record(whole, whole.members.back(),
                count == 1 ? words[0]
                           : builder.CreateShuffleVector(concatenateVectors(builder, words),
                                                         createInterleaveMask(version_.lanes, count)));
}

}  // namespace lockstep::compiler
