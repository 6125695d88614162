#include "kernel.hpp"

#include <llvm/Support/FormatVariadic.h>

#include "block_function.hpp"
#include "cuts.hpp"
#include "local_arrays.hpp"
#include "safety.hpp"
#include "thread_function.hpp"

namespace lockstep::split {
namespace {

const refusal tangled{"it jumps into the middle of a loop", {}};

std::optional<refusal> add_version(Function& thread, const version& chosen, const pass_runner& run,
                                   split_kernel& into) {
  const control_flow flow(thread);
  if (!flow.is_reducible()) return tangled;
  if (auto refused = check_values(thread)) return refused;
  if (auto refused = check_waits(flow)) return refused;
  interleave_arrays(thread, chosen.lanes);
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

  if (into.versions.empty()) {
    into.summary = formatv(
        "lanes {0}, regions {1}, striding loops {2}, index bounds {3}, saved values {4}; "
        "accesses: uniform {5}, consecutive {6}, scattered {7}",
        chosen.lanes, blocks.regions, pauses, blocks.bounds, blocks.saved_values, gang.accesses.uniform,
        gang.accesses.consecutive, gang.accesses.scattered);
  }
  into.versions.push_back(blocks.code);
  return std::nullopt;
}

}  // namespace

std::variant<split_kernel, refusal> split(Function& thread, flattener& flatten, const pass_runner& run) {
  if (auto refused = check_effects(thread)) return *refused;
  split_kernel made;
  std::optional<refusal> refused;
  for (const version& chosen : choose_versions(thread)) {
    Function& copy = *scaffold_copy(thread);
    specialise(copy, chosen);
    normalise(copy, flatten, run);
    refused = check_effects(copy);
    if (!refused) refused = add_version(copy, chosen, run, made);
  }
  if (refused && made.versions.empty()) return *refused;
  return made;
}

}  // namespace lockstep::split
