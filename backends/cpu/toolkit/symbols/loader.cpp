// libcudart_static.a. A process must have one runtime, so this holds none: it loads the shared one and jumps there.
// A program that links it needs no search path, and no C++ library.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The path of <lockstep_toolkit.h>, if any source of this module has included it.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] const char lockstep_detail_header[];

// The jumps are weak, and give way in a program that has linked the runtime itself.
#define LOCKSTEP_EXPORT(name)                                                                          \
  [[gnu::used]] static void* target_##name __asm__("lockstep.target." #name);                          \
  __asm__(".pushsection .text\n.weak " #name "\n.hidden " #name "\n.type " #name ", @function\n" #name \
          ": jmp *lockstep.target." #name "(%rip)\n.popsection");
#include "exports.inc"
#undef LOCKSTEP_EXPORT

namespace {

[[noreturn]] void give_up() {
  fprintf(stderr, "lockstep: cannot load the runtime: %s; `lockstep env PROGRAM` finds it\n", dlerror());
  _Exit(127);
}

void* open_runtime() {
  const char* const soname = "liblockstep_runtime.so.1";
  const char* const header = lockstep_detail_header;
  const char* const end = header != nullptr && *header == '/' ? strrchr(header, '/') : nullptr;
  void* library = dlopen(soname, RTLD_NOW | RTLD_NOLOAD);
  if (library == nullptr && end != nullptr) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s/../lib64/%s", static_cast<int>(end - header), header, soname);
    library = dlopen(path, RTLD_NOW);
  }
  if (library == nullptr) library = dlopen(soname, RTLD_NOW);
  if (library == nullptr) give_up();
  return library;
}

/// An executable's own copy of the runtime comes first.
void* find(void* library, const char* name) {
  void* found = dlsym(RTLD_DEFAULT, name);
  return found != nullptr ? found : dlsym(library, name);
}

void load_runtime() {
  void* const library = open_runtime();
#define LOCKSTEP_EXPORT(name) target_##name = find(library, #name);
#include "exports.inc"
#undef LOCKSTEP_EXPORT
}

/// Before the constructors that register kernels.
[[gnu::used, gnu::section(".init_array.00100")]] void (*const at_start)() = load_runtime;

}  // namespace
