// Asks the variant's own runtime about a stream.
#include <cuda_runtime_api.h>

#include "entries.hpp"

namespace lockstep::c {

bool is_idle(stream_view stream) {
  const cudaError_t status = cudaStreamQuery(static_cast<cudaStream_t>(stream.handle(current_backend())));
  if (status == cudaErrorNotReady) return false;
  detail::check(current_backend(), status, "asking about a stream", std::source_location::current());
  return true;
}

}  // namespace lockstep::c
