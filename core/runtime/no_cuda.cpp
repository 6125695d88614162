// The CUDA backend's part in a build that lacks it.
#include <lockstep/runtime/error.hpp>

#include "backends.hpp"

namespace lockstep::detail {

availability probe_cuda() { return {errc::unavailable, "this program was built without CUDA"}; }

const device_api& cuda_api() { throw error(errc::unavailable, probe_cuda().description, backend::cuda); }

const library_api& cuda_library_api() { throw error(errc::unavailable, probe_cuda().description, backend::cuda); }

}  // namespace lockstep::detail
