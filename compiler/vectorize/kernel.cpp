#include "kernel.hpp"

#include <llvm/Support/FormatVariadic.h>

#include "block_function.hpp"
#include "cuts.hpp"
#include "distinct_buffers.hpp"
#include "hazards.hpp"
#include "keep_pace.hpp"
#include "local_arrays.hpp"
#include "safety.hpp"
#include "short_indices.hpp"
#include "thread_function.hpp"
#include "turns.hpp"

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

std::optional<refusal> first_hazard(Function& thread, unsigned lanes) {
  const control_flow flow(thread);
  const hazards found = find_hazards(flow, shapes_in_gang(flow, lanes));
  if (found.all.empty()) return std::nullopt;
  return refusal{found.all[0].reason.str(), found.all[0].at->getDebugLoc()};
}

std::optional<refusal> add_version(Function& thread, const version& chosen, const pipelines& run, made_versions& into) {
  mark_short_indices(thread);
  interleave_arrays(thread, chosen.lanes);
  const control_flow flow(thread);
  shapes known = shapes_in_gang(flow, chosen.lanes);
  const row_walks walks = chosen.checked ? row_walks() : find_row_walks(thread, known, tile_for(chosen));
  if (!walks.empty()) known = shapes_in_gang(flow, chosen.lanes);
  const bool parts_at_barriers = may_wait_at_different_barriers(flow);
  if (parts_at_barriers && chosen.checked)
    return refusal{"it is checked, and its warps may wait at different barriers", {}};
  const gang_function gang = make_gang_function(thread, flow, known, walks, chosen);
  run(*gang.code,
      "sroa,early-cse,simplifycfg,jump-threading,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),"
      "instsimplify,adce,loop-simplify,lcssa");
  if (!control_flow(*gang.code).is_reducible()) return refusal{"it jumps into the middle of a loop", {}};
  const unsigned pauses = chosen.checked ? 0 : pause_in_striding_loops(*gang.code);
  run(*gang.code, "no-op-function");
  const block_function blocks = make_block_function(gang, chosen, parts_at_barriers);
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

/// Lanes that would run in step stop at the first `hazard`.
std::variant<vector_kernel, refusal> vectorize_for(pacing lanes, Function& entry, const vector_options& options,
                                                   std::optional<refusal>& hazard, const pipelines& run) {
  Function& thread = *make_thread_function(entry, lanes, options.checked, run);
  if (auto refused = check_effects(thread)) return refusal{refused->reason, refused->place, true};
  if (auto refused = options.checked ? check_hooks(thread) : std::nullopt) return *refused;
  made_versions made;
  uint64_t distinct_buffers = 0;
  refusal refused;
  for (const version& chosen : choose_versions(thread, options, lanes == pacing::by_turns)) {
    ValueToValueMapTy unused;
    Function& copy = *CloneFunction(&thread, unused);
    specialise(copy, chosen);
    normalise(copy, run);
    if (options.may_ask_for_distinct_buffers) distinct_buffers |= keep_sums_in_registers(copy, run);
    std::optional<refusal> objection = check_effects(copy);
    if (!objection) objection = check_values(copy);
    if (!objection) {
      if (lanes == pacing::in_step) hazard = first_hazard(copy, chosen.lanes);
      if (lanes == pacing::in_step && hazard) return *hazard;
      if (!options.checked) keep_warps_in_pace(copy, control_flow(copy), chosen.lanes);
      if (lanes == pacing::by_turns) {
        take_turns(copy);
        give_warp_calls_bodies(copy, run);
      }
      objection = add_version(copy, chosen, run, made);
    }
    refused = objection.value_or(refused);
  }
  if (made.code.empty()) return refused;
  return vector_kernel{join_versions(made.code), made.summary, hazard, distinct_buffers};
}

}  // namespace

std::variant<vector_kernel, refusal> vectorize(Function& entry, const vector_options& options, const pipelines& run) {
  std::optional<refusal> hazard;
  const auto outcome = vectorize_for(pacing::in_step, entry, options, hazard, run);
  return hazard && !options.checked ? vectorize_for(pacing::by_turns, entry, options, hazard, run) : outcome;
}

bool is_vector_code(const Function& function) { return function.hasFnAttribute(vector_code_attribute); }

}  // namespace lockstep::compiler
