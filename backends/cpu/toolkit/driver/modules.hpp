// A module is a loaded program that a context owns. A library is one that none owns, and is its own module.
#pragma once

#include "frames.hpp"
#include "programs/registry.hpp"

struct CUmod_st {
  lockstep::detail::cpu::program& code;
  std::shared_ptr<lockstep::detail::cpu::program> owned;  ///< Null for the program's own kernels.
  CUctx_st* context;                                      ///< Null for a library.
};

namespace lockstep::detail::cpu {

/// The program's own kernels get a library when one is first asked for.
CUmodule module_of(program& code);

/// The handle of a function or a kernel is the address of its record.
template <class Call>
cudaError_t with_function(const void* handle, Call call) {
  return loading_call([&] {
    kernel_record* const found = find_kernel(handle);
    return found != nullptr ? call(*found) : cudaErrorInvalidResourceHandle;
  });
}

}  // namespace lockstep::detail::cpu
