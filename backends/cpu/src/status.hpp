// CUDA's rules for errors: the last error of each host thread, and the sticky error of the process.
#pragma once

#include <lockstep/cpu/runtime_types.hpp>

namespace lockstep::detail::cpu {

/// Returns `status`, having made it the last error if it is one.
cudaError_t report(cudaError_t status);

/// Records a kernel's fault. The first one stays.
void set_sticky_error(cudaError_t fault);

void clear_sticky_error();

cudaError_t sticky_error();

/// Gives a call's result to the caller.
template <class T, class Value>
cudaError_t answer(T* out, const Value& value) {
  if (out == nullptr) return cudaErrorInvalidValue;
  *out = value;
  return cudaSuccess;
}

/// The frame of a runtime call: reports the sticky error if there is one, and else what `call` returns.
template <class Call>
cudaError_t runtime_call(Call call) {
  const cudaError_t fault = sticky_error();
  return report(fault != cudaSuccess ? fault : call());
}

}  // namespace lockstep::detail::cpu
