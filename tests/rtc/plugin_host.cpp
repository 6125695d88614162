#include <dlfcn.h>

#include <cstdio>

int main(int /*argc*/, char** argv) {
  void* const plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  if (plugin == nullptr) return std::puts(dlerror()), 1;
  return reinterpret_cast<int (*)()>(dlsym(plugin, "compile_and_run"))() == 42 ? 0 : 1;
}
