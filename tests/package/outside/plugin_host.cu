// A module that is loaded late shares the program's runtime.
#include <cuda_runtime.h>
#include <dlfcn.h>

int main(int /*count*/, char** paths) {
  void* memory = nullptr;
  void* const release = dlsym(dlopen(paths[1], RTLD_NOW), "release");
  return cudaMalloc(&memory, 1) != cudaSuccess || reinterpret_cast<int (*)(void*)>(release)(memory) != cudaSuccess;
}
