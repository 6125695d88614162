#include <lockstep/cpu/curand/generators.hpp>
#include <lockstep/cpu/dialect.hpp>
#include <lockstep/cpu/loading.hpp>

#include "scheduler/watcher.hpp"

extern "C" int lockstep_detail_puts(const char* line);

namespace lockstep::detail::cpu {
namespace {

/// The linker takes from a static library only the files that a program names something of.
template <class... Used>
void keep_in_program(Used*... used) {
  ([](auto* address) { __asm__ volatile("" : : "r"(address)); }(used), ...);
}

}  // namespace

void note_loaded_kernels() {
  keep_in_program(dynamic_shared, __isShared, rare_atomic_sum, clock64, lockstep_detail_puts, operate_rounded<float>,
                  inverse_erf, philox_advance, split::lockstep_split_scratch);
  if (watcher != nullptr) watcher->code_loaded();
}

}  // namespace lockstep::detail::cpu
