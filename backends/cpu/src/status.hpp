// CUDA's rules for errors: the last error of each host thread, and the sticky error of the process.
#pragma once

#include <lockstep/cpu/runtime_types.hpp>

namespace lockstep::detail::cpu {

/// Returns `status`, having made it the last error if it is one.
cudaError_t report(cudaError_t status);

/// Records a kernel's fault. The first one stays for good.
void set_sticky_error(cudaError_t fault);

cudaError_t sticky_error();

/// The frame of a runtime call: reports the sticky error if there is one, and else what `call` returns.
template <class Call>
cudaError_t runtime_call(Call call) {
  const cudaError_t fault = sticky_error();
  return report(fault != cudaSuccess ? fault : call());
}

}  // namespace lockstep::detail::cpu
