// How each value differs among the threads of a group.
#pragma once

#include "control_flow.hpp"

namespace lockstep::compiler {

struct shape {
  enum class form { unknown, linear, varying };

  /// Linear: in each lane that computes it, it is one base plus the lane's number times `stride`, with wrapping.
  form kind = form::unknown;
  int64_t stride = 0;
  bool guarded = false;  ///< Linear only if a test at run time says so: for one, that an index does not wrap.

  static shape uniform() { return {form::linear}; }
  static shape varying() { return {form::varying}; }

  [[nodiscard]] bool is_linear() const { return kind == form::linear; }
  [[nodiscard]] bool is_exact() const { return is_linear() && !guarded; }
  [[nodiscard]] bool is_uniform() const { return is_exact() && stride == 0; }
  bool operator==(const shape&) const = default;
};

class shapes {
 public:
  /// Gives the shape of an argument, or of an instruction other than a phi from those of its operands.
  using rule = function_ref<shape(const Value&, const shapes&)>;

  shapes(const control_flow& flow, rule shape_of);

  shape operator[](const Value* value) const {
    return isa<Instruction, Argument>(value) ? known_.lookup(value) : shape::uniform();
  }

  [[nodiscard]] bool has_uniform_operands(const Instruction& instruction) const {
    return all_of(instruction.operands(), [&](const Value* operand) { return (*this)[operand].is_uniform(); });
  }

  /// The branches at which the threads may part.
  [[nodiscard]] const MapVector<const BasicBlock*, parting>& partings() const { return partings_; }

  [[nodiscard]] bool is_join(const BasicBlock* block) const { return joins_.contains(block); }

 private:
  [[nodiscard]] shape of_phi(const PHINode& phi) const;

  DenseMap<const Value*, shape> known_;
  MapVector<const BasicBlock*, parting> partings_;
  block_set joins_;
};

}  // namespace lockstep::compiler
