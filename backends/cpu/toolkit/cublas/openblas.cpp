#include "openblas.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <bit>
#include <cstdio>

namespace lockstep::detail::cpu::blas {
namespace {

/// By its path, since the name may stand for a build without threads, which several must not call at once. It is told
/// to use none of its own: the runtime's workers share the work.
void* openblas() {
  static void* const library = [] {
    void* const loaded = dlopen(LOCKSTEP_OPENBLAS, RTLD_LAZY | RTLD_LOCAL);
    if (loaded == nullptr) std::fprintf(stderr, "lockstep: cuBLAS needs OpenBLAS: %s\n", dlerror());
    if (loaded != nullptr) reinterpret_cast<void (*)(int)>(dlsym(loaded, "openblas_set_num_threads"))(1);
    return loaded;
  }();
  return library;
}

}  // namespace

bool load_openblas() { return openblas() != nullptr; }

fortran_call::fortran_call(std::string name, cudaDataType type) {
  const char real = real_of(type) == CUDA_R_32F ? 's' : 'd';
  std::ranges::replace(name, '?', is_complex(type) ? (real == 's' ? 'c' : 'z') : real);
  if (!is_complex(type)) std::erase(name, '%');
  std::ranges::replace(name, '%', real);
  routine_ = dlsym(openblas(), (name + '_').c_str());
  arguments_.fill(
      std::bit_cast<const void*>(std::size_t{1}));  // After its arguments, Fortran takes each letter's length.
}

fortran_call& fortran_call::operator<<(const void* address) {
  arguments_.at(count_++) = address;
  return *this;
}

}  // namespace lockstep::detail::cpu::blas
