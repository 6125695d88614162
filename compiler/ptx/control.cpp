// A block's barriers, and what ends or delays a thread.
#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {
namespace {

/// Its number and its count of threads are the operands from `first` on.
Value* named_barrier(emitter& e, unsigned first, Value* counted) {
  Value* const waits = e.getInt32(e.has("arrive") ? 0 : 1);
  return e.primitive("named_barrier", e.getInt32Ty(), {e.read(first, b32), e.read(first + 1, b32), waits, counted});
}

void whole_block_barrier(emitter& e) { e.primitive("barrier", e.getVoidTy()); }

/// `.and` counts those who object.
void reduce_at_barrier(emitter& e) {
  const bool has_count = e.operand_count() == 4;
  Value* const vote = e.read(has_count ? 3 : 2, pred);
  Value* const counted = e.resize(e.has("and") ? e.CreateNot(vote) : vote, 32);
  Value* const count =
      has_count ? named_barrier(e, 1, counted) : e.primitive("count_at_barrier", e.getInt32Ty(), counted);
  e.write(e.has("popc") ? count : e.has("and") ? e.CreateIsNull(count) : e.CreateIsNotNull(count));
}

void no_effect(emitter& /*e*/) {}

}  // namespace

form_list control_forms() {
  return {
      // With no count all threads take part, so which barrier they use makes no difference.
      {"bar|barrier.cta?.sync.aligned?", {1}, whole_block_barrier},
      {"bar|barrier.cta?.sync|arrive.aligned?", {2}, [](emitter& e) { named_barrier(e, 0, e.getInt32(0)); }},
      {"bar|barrier.cta?.red.popc.aligned?.u32", {3, 4}, reduce_at_barrier},
      {"bar|barrier.cta?.red.and|or.aligned?.pred", {3, 4}, reduce_at_barrier},
      // A block is a cluster of one, and a thread arrives when it waits.
      {"barrier.cluster.arrive.release|relaxed?.aligned?", {0}, no_effect},
      {"barrier.cluster.wait.acquire?.aligned?", {0}, whole_block_barrier},
      {"exit", {0}, [](emitter& e) { e.primitive("exit", e.getVoidTy()); }},
      {"trap|brkpt", {0}, [](emitter& e) { e.primitive("trap", e.getVoidTy()); }},
      {"nanosleep.u32", {1}, [](emitter& e) { e.primitive("yield", e.getVoidTy()); }},
      // A kernel starts only when the one before it has ended.
      {"griddepcontrol.launch_dependents|wait", {0}, no_effect},
      {"setmaxnreg.inc|dec.sync.aligned.u32", {1}, no_effect},
      {"pmevent.mask?", {1}, no_effect},
  };
}

}  // namespace lockstep::compiler::ptx
