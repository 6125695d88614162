// Calls into sealed kernel libraries. cmake/seal.cmake writes the descriptors, and the thunks that call this code.
#include "entry.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include <lockstep/runtime/error.hpp>

namespace lockstep::detail {

using hook = void (*)();
using main_function = int (*)(int, char**, char**);

/// One variant of one library. All null where the library lacks the variant.
struct sealed_variant {
  const hook* constructors;
  const hook* constructors_end;
  const hook* destructors;
  const hook* destructors_end;
  std::atomic<bool> started;  ///< The constructors have begun.
  std::atomic<bool> ready;    ///< They have finished.
};
static_assert(sizeof(sealed_variant) == 40, "cmake/seal.cmake lays this out");

namespace {

/// Global constructors hold a variant's instructions too, so they run only once that variant has been chosen.
void construct(sealed_library& library, sealed_variant& code) {
  static std::recursive_mutex mutex;  // A constructor may call into another library, and that one back into this.
  const std::scoped_lock lock(mutex);
  if (code.started.exchange(true)) return;
  for (const hook destructor : std::span(code.destructors, code.destructors_end)) std::atexit(destructor);
  sealed_library* const outer = std::exchange(library_under_construction, &library);
  for (const hook constructor : std::span(code.constructors, code.constructors_end)) constructor();
  library_under_construction = outer;
  code.ready.store(true, std::memory_order_release);
}

}  // namespace

extern "C" std::size_t lockstep_detail_enter(sealed_library& library) {
  const variant chosen = current_variant();
  const auto index = static_cast<std::size_t>(chosen);
  sealed_variant& code = library.at(index);
  if (!code.ready.load(std::memory_order_acquire)) {
    if (code.constructors == nullptr) {
      throw error(errc::unavailable, "these kernels were built without the " + std::string(name(chosen)) + " variant",
                  backend_of(chosen));
    }
    construct(library, code);
  }
  ++variant_calls;
  return index;
}

/// Stands in for a `main` in a kernel source, which has no caller to catch a missing backend.
extern "C" int lockstep_detail_main(int argc, char** argv, char** environment, sealed_library& library,
                                    const main_function* mains) {
  try {
    current_variant();
  } catch (const error& failure) {
    std::fprintf(stderr, "lockstep: %s\n", failure.what());
    return failure.code() == errc::bad_input ? 2 : 3;
  }
  return mains[lockstep_detail_enter(library)](argc, argv, environment);
}

}  // namespace lockstep::detail
