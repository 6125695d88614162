#include "kernel.hpp"

#include <llvm/Support/FormatVariadic.h>

#include "block_function.hpp"
#include "cuts.hpp"
#include "keep_pace.hpp"
#include "local_arrays.hpp"
#include "safety.hpp"
#include "thread_function.hpp"

namespace lockstep::compiler {
namespace {

constexpr StringLiteral vector_code_attribute = "lockstep-vector-code";

struct made_versions {
  std::vector<Function*> code;  ///< Block functions, to be tried in this order.
  std::string summary;
};

/// Calls the versions until one runs the blocks.
Function* join_versions(ArrayRef<Function*> versions) {
  if (versions.size() == 1) return versions[0];
  Function* const all =
      Function::Create(versions[0]->getFunctionType(), GlobalValue::InternalLinkage, "", versions[0]->getParent());
  all->setAttributes(versions[0]->getAttributes());
  IRBuilder<> builder(BasicBlock::Create(all->getContext(), "", all));
  BasicBlock* const done = BasicBlock::Create(all->getContext(), "", all);
  IRBuilder<>(done).CreateRet(builder.getTrue());
  for (Function* each : versions) {
    BasicBlock* const next = BasicBlock::Create(all->getContext(), "", all);
    builder.CreateCondBr(builder.CreateCall(each, {all->getArg(0), all->getArg(1)}), done, next);
    builder.SetInsertPoint(next);
  }
  builder.CreateRet(builder.getFalse());
  return all;
}

const refusal tangled{"it jumps into the middle of a loop", {}};

std::optional<refusal> add_version(Function& thread, const version& chosen, const pipelines& run, made_versions& into) {
  const control_flow flow(thread);
  if (!flow.is_reducible()) return tangled;
  if (auto refused = check_values(thread)) return refused;
  if (auto refused = check_waits(flow)) return refused;
  interleave_arrays(thread, chosen.lanes);
  if (any_of(instructions(thread), is_warp_call)) keep_warps_in_pace(thread, flow, chosen.lanes);
  const shapes known(
      flow, [&](const Value& value, const shapes& others) { return shape_in_gang(value, others, chosen.lanes); });
  if (auto refused = check_meetings(flow, known)) return refused;
  if (auto refused = check_departures(flow, known)) return refused;

  const gang_function gang = make_gang_function(thread, flow, known, chosen);
  run(*gang.code,
      "sroa,early-cse,simplifycfg,jump-threading,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),"
      "instsimplify,adce,loop-simplify,lcssa");
  if (!control_flow(*gang.code).is_reducible()) return tangled;
  const unsigned pauses = pause_in_striding_loops(*gang.code);
  run(*gang.code, "no-op-function");
  const block_function blocks = make_block_function(gang, chosen);
  run(*blocks.code, "sroa");

  if (into.code.empty()) {
    into.summary = formatv(
        "lanes {0}, regions {1}, striding loops {2}, index bounds {3}, saved values {4}; "
        "accesses: uniform {5}, consecutive {6}, scattered {7}",
        chosen.lanes, blocks.regions, pauses, blocks.bounds, blocks.saved_values, gang.accesses.uniform,
        gang.accesses.consecutive, gang.accesses.scattered);
  }
  blocks.code->addFnAttr(vector_code_attribute);
  blocks.code->addRetAttr(Attribute::ZExt);
  into.code.push_back(blocks.code);
  return std::nullopt;
}

}  // namespace

std::variant<vector_kernel, refusal> vectorize(Function& entry, instruction_set processor,
                                               std::optional<block_shape> block, const pipelines& run) {
  Function& thread = *make_thread_function(entry, run);
  if (auto refused = check_effects(thread)) return refusal{refused->reason, refused->place, true};
  made_versions made;
  refusal refused;
  for (const version& chosen : choose_versions(thread, processor, block)) {
    ValueToValueMapTy unused;
    Function& copy = *CloneFunction(&thread, unused);
    specialise(copy, chosen);
    normalise(copy, run);
    std::optional<refusal> objection = check_effects(copy);
    if (!objection) objection = add_version(copy, chosen, run, made);
    refused = objection.value_or(refused);
  }
  if (made.code.empty()) return refused;
  return vector_kernel{join_versions(made.code), made.summary};
}

bool is_vector_code(const Function& function) { return function.hasFnAttribute(vector_code_attribute); }

}  // namespace lockstep::compiler
