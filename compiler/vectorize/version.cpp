#include "version.hpp"

namespace lockstep::compiler {
namespace {

/// Each version of a larger function costs too much time to compile.
constexpr unsigned small_function = 500;

struct kernel_traits {
  bool has_warps;
  bool has_barriers;
  bool is_small;
  bool mostly_computes;
};

/// The order of what a kernel prints shows them too, unless it is about to fail.
bool shows_warps(const Instruction& each) {
  return (step_of(&each) != step::none && !is_barrier(each)) ||
         (callee_name(&each) == "lockstep_device_printf" && none_of(*each.getParent(), is_fault));
}

/// An instruction counts for more, the deeper its loop.
bool mostly_computes(Function& thread) {
  constexpr uint64_t of_gather = 12, of_function = 20;
  const DominatorTree dominators(thread);
  const LoopInfo loops(dominators);
  uint64_t arithmetic = 0, memory = 0;
  for (const Instruction& each : instructions(thread)) {
    const uint64_t weight = uint64_t{1} << 4 * std::min(loops.getLoopDepth(each.getParent()), 8U);
    if (isa<LoadInst, StoreInst>(each) && !reads_arguments(each)) memory += of_gather * weight;
    if (isa<BinaryOperator, SelectInst, IntrinsicInst>(each)) arithmetic += weight;
    if (callee_name(&each).starts_with("Sleef_")) arithmetic += of_function * weight;
  }
  return arithmetic > memory;
}

/// The most lanes that pay, for blocks whose rows may be short, or for others.
unsigned best_lanes(instruction_set processor, bool has_short_rows) {
  return processor == instruction_set::baseline ? 8 : processor == instruction_set::avx512 && !has_short_rows ? 32 : 16;
}

version version_for(block_shape block, instruction_set processor, kernel_traits kernel) {
  const unsigned width = block[0];
  const bool has_rows = block[1] * block[2] > 1;
  if (kernel.has_warps) {
    if (width % warp_lanes == 0 || !has_rows) return {processor, warp_lanes, width % warp_lanes == 0, block};
    const unsigned threads = width * block[1] * block[2];
    return {processor, warp_lanes, threads % warp_lanes == 0, {threads, 1, 1}, block};
  }
  unsigned lanes = best_lanes(processor, has_rows && width % warp_lanes != 0);
  // Narrow rows share a gang, where that saves more arithmetic than it costs in gathers.
  if (has_rows && (width <= 2 || (width <= lanes / 2 && kernel.mostly_computes))) {
    const unsigned threads = width * block[1] * block[2];
    return {processor, lanes, threads % lanes == 0, {threads, 1, 1}, block};
  }
  // Four vectors side by side hide the latency of a chain of arithmetic, and AVX-512 has the registers for them.
  if (!has_rows && lanes == 32 && kernel.is_small && !kernel.has_barriers && width % 64 == 0) lanes = 64;
  while (lanes > 8 && width % lanes != 0 && (width % 8 == 0 || width < lanes / 2)) lanes /= 2;
  return {processor, lanes, width % lanes == 0, block};
}

std::vector<version> versions_for_any_block(Function& thread, instruction_set processor, kernel_traits kernel) {
  const auto uses_axis = [&](unsigned axis) { return !thread.getArg(argument::thread_idx + axis)->use_empty(); };
  // Threads that differ only in an index which they never read do the same work. No launch asks for that on purpose.
  const block_shape extents{0, uses_axis(1) ? 0U : 1U, uses_axis(2) ? 0U : 1U};
  if (kernel.has_warps) return {{processor, warp_lanes, true, extents}};
  const unsigned lanes = best_lanes(processor, uses_axis(1));
  const version general{processor, lanes, false, extents};
  if (!kernel.is_small) return {general};
  if (lanes != 32) return {{processor, lanes, true, extents}, {processor, 8, false, extents}};
  // Masks cost so little with AVX-512 that the first version is better spent on the commonest width.
  return {kernel.has_barriers ? version{processor, lanes, true, {256, 1, extents[2]}}
                              : version{processor, 64, true, extents},
          general};
}

}  // namespace

std::vector<version> choose_versions(Function& thread, const vector_options& options, bool needs_warps) {
  // With the checker, most time goes to its hooks, whichever version calls them.
  const kernel_traits kernel{
      needs_warps || any_of(instructions(thread), shows_warps), any_of(instructions(thread), is_barrier),
      thread.getInstructionCount() <= small_function && !options.checked, mostly_computes(thread)};
  std::vector<version> all = options.block ? std::vector{version_for(*options.block, options.processor, kernel)}
                                           : versions_for_any_block(thread, options.processor, kernel);
  for (version& each : all) each.checked = options.checked;
  return all;
}

std::array<Value*, 3> thread_index_at(IRBuilder<>& builder, const version& chosen, std::array<Value*, 3> place) {
  if (!chosen.folded) return place;
  Value* const width = builder.getInt32((*chosen.folded)[0]);
  Value* const height = builder.getInt32((*chosen.folded)[1]);
  Value* const row = builder.CreateUDiv(place[0], width);
  return {builder.CreateURem(place[0], width), builder.CreateURem(row, height), builder.CreateUDiv(row, height)};
}

void specialise(Function& thread, const version& chosen) {
  IRBuilder<> builder(&*thread.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  if (chosen.folded) {
    Argument* const rank = thread.getArg(argument::thread_idx);
    const SmallVector<Use*> along_x(make_pointer_range(rank->uses()));
    const std::array<Value*, 3> index = thread_index_at(builder, chosen, {rank});
    for (Use* use : along_x) use->set(index[0]);
    for (const unsigned axis : {1U, 2U}) thread.getArg(argument::thread_idx + axis)->replaceAllUsesWith(index.at(axis));
  }
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned extent = chosen.extents.at(axis);
    if (extent == 0) continue;
    thread.getArg(argument::block_dim + axis)
        ->replaceAllUsesWith(builder.getInt32(chosen.folded.value_or(chosen.extents).at(axis)));
    thread.addParamAttr(argument::thread_idx + axis, range_attribute(thread.getContext(), 0, extent));
  }
  if (Argument* const width = thread.getArg(argument::block_dim); chosen.whole && !width->use_empty()) {
    Value* const rounded = builder.CreateAnd(width, 2 * most_threads - chosen.lanes);
    width->replaceUsesWithIf(rounded, [&](const Use& use) { return use.getUser() != rounded; });
  }
}

Value* serves(IRBuilder<>& builder, const version& chosen, ArrayRef<Value*> extents) {
  Value* fits = builder.getTrue();
  if (chosen.whole && !chosen.folded)
    fits = builder.CreateAnd(fits, builder.CreateIsNull(builder.CreateAnd(extents[0], chosen.lanes - 1)));
  for (const auto& [given, wanted] : zip(extents, chosen.folded.value_or(chosen.extents))) {
    if (wanted != 0) fits = builder.CreateAnd(fits, builder.CreateICmpEQ(given, builder.getInt32(wanted)));
  }
  return fits;
}

}  // namespace lockstep::compiler
