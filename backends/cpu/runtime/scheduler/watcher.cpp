#include "watcher.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

#include "sanitizer.hpp"

namespace lockstep {
namespace detail::cpu {

runtime_watcher* watcher = nullptr;
__thread checked::thread* watched_thread;

/// The constructor of each checked source calls this first.
extern "C" void lockstep_start_checker() {
  if (watcher != nullptr) return;
  if (sanitizer::active()) {
    std::fputs("lockstep: the checker cannot be combined with AddressSanitizer\n", stderr);
    std::_Exit(127);
  }
  void* const library = dlopen("liblockstep_checker.so.1", RTLD_NOW);
  void* const make = library != nullptr ? dlsym(library, "lockstep_make_checker") : nullptr;
  if (make == nullptr) {
    std::fprintf(stderr, "lockstep: cannot load the checker: %s\n", dlerror());
    std::_Exit(127);
  }
  watcher = reinterpret_cast<runtime_watcher* (*)()>(make)();
}

// Checked host code calls these, perhaps before the checker has started.

extern "C" void lockstep_host_read(const void* pointer, std::size_t bytes, unsigned is_plain) {
  if (watcher != nullptr && bytes != 0) watcher->host_access(pointer, bytes, false, is_plain != 0);
}

extern "C" void lockstep_host_write(const void* pointer, std::size_t bytes, unsigned is_plain) {
  if (watcher != nullptr && bytes != 0) watcher->host_access(pointer, bytes, true, is_plain != 0);
}

extern "C" void lockstep_host_twin(const char* name, unsigned writes) {
  if (watcher != nullptr) watcher->host_touches_twin(name, writes != 0);
}

extern "C" void lockstep_declare_pool(lockstep_pool_step step, const void* start, size_t bytes, const char* name) {
  if (watcher != nullptr) watcher->declare_pool(step, start, bytes, name);
}

}  // namespace detail::cpu

bool checker::active() { return detail::cpu::watcher != nullptr; }

std::vector<checker::report> checker::take_reports() {
  return active() ? detail::cpu::watcher->take_reports() : std::vector<report>();
}

}  // namespace lockstep
