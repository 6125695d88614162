// The steps at which a kernel meets the runtime, in one of two forms: inline, or through the checker.
#pragma once

#ifdef LOCKSTEP_CHECK
#include <lockstep/cpu/checked_steps.hpp>
#else
#include <lockstep/cpu/plain_steps.hpp>
#endif

namespace lockstep::detail::cpu {

#ifdef LOCKSTEP_CHECK
namespace step = checked;
#else
namespace step = plain;
#endif

/// Runs `body` once for each thread of a grid.
template <class Body>
cudaError_t launch_body(const grid_config& config, const char* name, const Body& body) {
  return run_grid(config, step::binding(name, body).kernel);
}

}  // namespace lockstep::detail::cpu
