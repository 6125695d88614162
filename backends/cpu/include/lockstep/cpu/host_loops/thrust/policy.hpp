// Takes the place of the OpenMP system's policy, so that it also does what the CUDA system's does: thrust::device and
// thrust::cuda::par take a stream and an allocator. Its algorithms run on the host, outside any stream, so in a
// program that has them all work has ended when its call returns.
#pragma once

#include <utility>

#include <lockstep/cpu/runtime_api.h>
#include <lockstep/cpu/grid.hpp>

#include <thrust/detail/allocator_aware_execution_policy.h>
#include <thrust/detail/config.h>
#include <thrust/detail/execute_with_allocator_fwd.h>
#include <thrust/system/omp/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace system::omp {
namespace detail {

template <class Derived>
struct stream_policy : execution_policy<Derived> {
  Derived on(cudaStream_t /*stream*/) const { return static_cast<const Derived&>(*this); }
};

struct par_t : stream_policy<par_t>, thrust::detail::allocator_aware_execution_policy<stream_policy> {
  constexpr par_t() {}
};

}  // namespace detail

static const bool lockstep_runs_work_at_once = ::lockstep::detail::cpu::run_work_at_once();

static const detail::par_t par;
static const detail::par_t par_nosync;

}  // namespace system::omp

namespace omp {
using system::omp::par;
}  // namespace omp

namespace cuda {
using system::omp::execution_policy;
using system::omp::par;
using system::omp::par_nosync;
using system::omp::tag;
}  // namespace cuda

namespace system::cuda {
using omp::execution_policy;
using omp::par;
using omp::par_nosync;
using omp::tag;
}  // namespace system::cuda
THRUST_NAMESPACE_END
