#include "version.hpp"

namespace lockstep::split {
namespace {

instruction_set processor_of(const Function& function) {
  const StringRef features = function.getFnAttribute("target-features").getValueAsString();
  if (features.contains("+avx512bw") && features.contains("+avx512vl") && !features.contains("-evex512")) {
    return instruction_set::avx512;
  }
  return features.contains("+avx2") ? instruction_set::avx2 : instruction_set::baseline;
}

}  // namespace

std::vector<version> choose_versions(Function& thread) {
  const instruction_set processor = processor_of(thread);
  const auto uses_axis = [&](unsigned axis) { return !thread.getArg(argument::thread_idx + axis)->use_empty(); };
  // Threads that differ only in an index which they never read do the same work. No launch asks for that on purpose.
  const std::array<unsigned, 3> extents{0, uses_axis(1) ? 0U : 1U, uses_axis(2) ? 0U : 1U};
  const bool has_warps = any_of(
      instructions(thread), [](const Instruction& each) { return is_warp_call(each) || step_of(&each) == step::lane; });
  if (has_warps) return {{processor, warp_lanes, true, extents}};

  const bool has_barriers = any_of(instructions(thread), is_barrier);
  unsigned lanes = processor == instruction_set::baseline ? 8 : 16;
  if (processor == instruction_set::avx512 && !uses_axis(1)) lanes = 32;
  // Without barriers, the other widths have a plain loop to fall back on.
  const version general{processor, lanes, !has_barriers, extents};
  constexpr unsigned most_instructions_twice = 500;  // Each version costs about as much to compile as the fibers do.
  if (thread.getInstructionCount() > most_instructions_twice) return {general};
  if (!has_barriers) {
    // Four vectors side by side hide the latency of a chain of arithmetic, and AVX-512 has the registers for them.
    if (lanes == 32) return {{processor, 64, true, extents}, general};
    return {general};
  }
  // Masks cost so little with AVX-512 that the first version is better spent on the commonest width.
  if (lanes == 32) return {{processor, lanes, true, {256, 1, extents[2]}}, general};
  return {{processor, lanes, true, extents}, {processor, 8, false, extents}};
}

void specialise(Function& thread, const version& chosen) {
  IRBuilder<> builder(&*thread.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned extent = chosen.extents.at(axis);
    if (extent == 0) continue;
    thread.getArg(argument::block_dim + axis)->replaceAllUsesWith(builder.getInt32(extent));
    thread.addParamAttr(argument::thread_idx + axis, range_attribute(thread.getContext(), 0, extent));
  }
  if (Argument* const width = thread.getArg(argument::block_dim); chosen.whole && !width->use_empty()) {
    Value* const rounded = builder.CreateAnd(width, 2 * most_threads - chosen.lanes);
    width->replaceUsesWithIf(rounded, [&](const Use& use) { return use.getUser() != rounded; });
  }
}

Value* serves(IRBuilder<>& builder, const version& chosen, ArrayRef<Value*> extents) {
  Value* fits = builder.getTrue();
  if (chosen.whole)
    fits = builder.CreateAnd(fits, builder.CreateIsNull(builder.CreateAnd(extents[0], chosen.lanes - 1)));
  for (const auto& [given, wanted] : zip(extents, chosen.extents)) {
    if (wanted != 0) fits = builder.CreateAnd(fits, builder.CreateICmpEQ(given, builder.getInt32(wanted)));
  }
  return fits;
}

}  // namespace lockstep::split
