// The points at which `lockstep check --coverage` counts: each line of each basic block, and each way of each branch.
#include <llvm/ADT/SmallSet.h>

#include "instrument/accesses.hpp"
#include "instrument/instrument.hpp"
#include "marks.hpp"
#include "system.hpp"

namespace lockstep::compiler {
namespace {

struct counted_point {
  Instruction* at;
  const DILocation* place;
  unsigned arm;  ///< From 1 up for the successors of `at`.
};

std::string whole_path_of(const DILocation& place) {
  return (support::fs::path(place.getDirectory().str()) / place.getFilename().str()).lexically_normal();
}

bool is_counted(const DILocation* place) {
  return place != nullptr && place->getLine() != 0 && users_place(place) == place;
}

/// clang keeps where to go on after a scope's clean-up in a variable. A switch on it is no branch of the source.
bool is_clean_up(const Instruction& branch) {
  const auto* const load = isa<SwitchInst>(branch) ? dyn_cast<LoadInst>(branch.getOperand(0)) : nullptr;
  return load != nullptr && !load->getDebugLoc();
}

std::vector<counted_point> points_of(Module& module) {
  cantFail(module.materializeAll());
  std::vector<counted_point> points;
  for (Function& function : module) {
    for (BasicBlock& block : function) {
      SmallSet<unsigned, 8> lines;
      for (Instruction& each : block) {
        const DILocation* const place = each.getDebugLoc();
        const bool forks = each.isTerminator() && each.getNumSuccessors() > 1 && !is_clean_up(each);
        const bool only_leaves = each.isTerminator() && !forks;
        if (!is_counted(place) || only_leaves || isa<PHINode, AllocaInst>(each) || each.isLifetimeStartOrEnd())
          continue;
        if (lines.insert(place->getLine()).second) points.push_back({&each, place, 0});
        for (unsigned arm = 1; forks && arm <= each.getNumSuccessors(); ++arm) points.push_back({&each, place, arm});
      }
    }
  }
  return points;
}

}  // namespace

void instrument_coverage(Module& module) {
  StringMap<Constant*> files;
  for (const auto& [at, place, arm] : points_of(module)) {
    IRBuilder<> builder(at);
    const std::string path = whole_path_of(*place);
    Constant*& file = files[path];
    if (file == nullptr) file = builder.CreateGlobalString(path);
    Constant* const point = ConstantStruct::getAnon(
        {file, builder.getInt32(place->getLine()), builder.getInt32(place->getColumn()), builder.getInt32(arm)});
    Instruction* before = at;
    if (arm != 0) {
      BasicBlock* const critical = SplitCriticalEdge(at, arm - 1);
      before = &*(critical != nullptr ? critical : at->getSuccessor(arm - 1))->getFirstInsertionPt();
    }
    call_checker(*before, "reached",
                 {new GlobalVariable(module, point->getType(), true, GlobalValue::PrivateLinkage, point)});
  }
}

std::string list_coverage_points(Module& module) {
  std::string list;
  for (const auto& [at, place, arm] : points_of(module))
    list += (Twine(place->getLine()) + " " + Twine(place->getColumn()) + " " + Twine(arm) + " ").str() +
            whole_path_of(*place) + '\0';
  return list;
}

}  // namespace lockstep::compiler
