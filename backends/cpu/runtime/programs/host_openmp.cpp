// clang's host code needs LLVM's OpenMP, which a build system that links for nvcc does not know of.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

/// The constructor of an object asks for each function that it calls.
extern "C" void* lockstep_openmp_function(const char* library, const char* name) {
  void* const loaded = dlopen(library, RTLD_NOW);
  void* const found = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  if (found != nullptr) return found;
  std::fprintf(stderr, "lockstep: cannot load OpenMP for host code: %s\n", dlerror());
  std::_Exit(127);
}
