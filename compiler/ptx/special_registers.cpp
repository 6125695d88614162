#include <llvm/ADT/StringSwitch.h>

#include <lockstep/cpu/compiled/primitives.hpp>

#include "ptx/emitter.hpp"

namespace lockstep::compiler::ptx {
namespace {

constexpr unsigned warps_per_multiprocessor = 64;

Value* launch_index(emitter& e, unsigned number) { return e.primitive("index", e.getInt32Ty(), e.getInt32(number)); }

/// A block is a cluster of one.
Value* register_with_axis(emitter& e, StringRef name, unsigned axis) {
  using namespace detail::cpu;
  if (name == "cluster_ctaid" || name == "cluster_nctaid") return e.getInt32(name == "cluster_nctaid" ? 1 : 0);
  const auto first = StringSwitch<std::optional<index_number>>(name)
                         .Case("tid", thread_index)
                         .Case("ntid", block_extent)
                         .Case("ctaid", block_index)
                         .Case("clusterid", block_index)
                         .Case("nctaid", grid_extent)
                         .Case("nclusterid", grid_extent)
                         .Default(std::nullopt);
  if (!first) return nullptr;
  return axis == 3 ? e.getInt32(0) : launch_index(e, *first + axis);
}

Value* lane_mask(emitter& e, StringRef order) {
  if (!is_contained({"eq", "lt", "le", "gt", "ge"}, order)) return nullptr;
  Value* const own = e.CreateShl(e.getInt32(1), e.primitive("lane", e.getInt32Ty()));
  if (order == "eq") return own;
  Value* const lower = e.CreateSub(order == "lt" || order == "ge" ? own : e.CreateShl(own, 1), e.getInt32(1));
  return order[0] == 'l' ? lower : e.CreateNot(lower);
}

Value* warp_in_block(emitter& e) {
  using namespace detail::cpu;
  Value* thread = launch_index(e, thread_index + 2);
  for (const unsigned axis : {1, 0}) {
    thread = e.CreateMul(thread, launch_index(e, block_extent + axis));
    thread = e.CreateAdd(thread, launch_index(e, thread_index + axis));
  }
  return e.CreateLShr(thread, 5);
}

}  // namespace

Value* special_register(emitter& e, StringRef name) {
  if (!name.consume_front("%")) return nullptr;
  const auto word = [&](StringRef primitive) { return e.primitive(primitive, e.getInt32Ty()); };
  const auto clock = [&] { return e.primitive("clock", e.getInt64Ty()); };
  if (const auto [vector, axis] = name.split('.'); !axis.empty()) {
    return register_with_axis(e, vector, static_cast<unsigned>(StringRef("xyzw").find(axis)));
  }
  if (name.consume_front("lanemask_")) return lane_mask(e, name);
  if (name == "laneid") return word("lane");
  if (name == "warpid") return warp_in_block(e);
  if (name == "nwarpid") return e.getInt32(warps_per_multiprocessor);
  if (name == "smid") return word("multiprocessor");
  if (name == "nsmid") return word("multiprocessors");
  if (name == "clock64" || name == "globaltimer") return clock();
  if (name == "clock" || name == "globaltimer_lo") return e.field(clock(), 0, 32);
  if (name == "clock_hi" || name == "globaltimer_hi") return e.field(clock(), 1, 32);
  if (name == "dynamic_smem_size") return word("dynamic_shared_bytes");
  if (name == "total_smem_size" || name == "aggr_smem_size") {
    return e.CreateAdd(word("static_shared_bytes"), word("dynamic_shared_bytes"));
  }
  if (name == "cluster_nctarank") return e.getInt32(1);
  if (name == "cluster_ctarank" || name == "is_explicit_cluster" || name == "current_graph_exec") return e.getInt32(0);
  return nullptr;
}

bool lacks_special_register(StringRef name) {
  return name == "%gridid" || name.starts_with("%envreg") || name.starts_with("%reserved_smem_offset_") ||
         (name.consume_front("%pm") && !name.empty() && isDigit(name[0]));
}

}  // namespace lockstep::compiler::ptx
