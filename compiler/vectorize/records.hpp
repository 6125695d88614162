// Finds the neighbouring loads or stores of one thread, as of a float4 or a struct's members. One access for each lane,
// and a transposition, then take the place of several gathers.
#pragma once

#include "shapes.hpp"

namespace lockstep::compiler {

struct record {
  struct member {
    Instruction* access;
    int64_t offset;  ///< In the record.
    int64_t bytes;
  };

  std::vector<member> members;  ///< In the order of the code. Loads are made at the first, and stores at the last.
  int64_t bytes;                ///< 4, 8 or 16. Stores fill them all.
  unsigned family;              ///< Those of one block, whose addresses are a constant apart, have the same.
  int64_t start;                ///< Within the family.
};

std::vector<record> find_records(BasicBlock& block, const shapes& known);

/// Of two loads or stores.
bool are_surely_apart(const Instruction& one, const Instruction& other);

/// Whether the lanes' addresses are so close that one vector serves each access.
bool is_dense(shape address, int64_t element_bytes);

}  // namespace lockstep::compiler
