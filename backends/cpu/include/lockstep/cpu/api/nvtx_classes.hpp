// NVTX's C++ annotations, which take their arguments and do nothing.
#pragma once

#include <lockstep/cpu/api/nvtx.h>

#define NVTX3_FUNC_RANGE()
#define NVTX3_FUNC_RANGE_IN(domain)
#define NVTX3_FUNC_RANGE_IF(condition)
#define NVTX3_FUNC_RANGE_IF_IN(domain, condition)

namespace lockstep {
namespace detail {
namespace cpu {

template <class Domain>
struct annotation {
  template <class... Arguments>
  explicit annotation(const Arguments&...) {}

  template <class Name>
  static const annotation& get() {
    static const annotation shared;
    return shared;
  }
};

}  // namespace cpu
}  // namespace detail
}  // namespace lockstep

namespace nvtx3 {

struct domain {
  struct global {};
};

template <class Domain = domain::global>
using scoped_range_in = lockstep::detail::cpu::annotation<Domain>;
template <class Domain = domain::global>
using unique_range_in = scoped_range_in<Domain>;
template <class Domain = domain::global>
using named_category_in = scoped_range_in<Domain>;
template <class Domain = domain::global>
using registered_string_in = scoped_range_in<Domain>;

using scoped_range = scoped_range_in<>;
using unique_range = scoped_range;
using range_handle = scoped_range;
using named_category = scoped_range;
using registered_string = scoped_range;
using event_attributes = scoped_range;
using category = scoped_range;
using message = scoped_range;
using payload = scoped_range;
using color = scoped_range;
using rgb = scoped_range;
using argb = scoped_range;

template <class Domain = domain::global, class... Arguments>
void mark_in(const Arguments&...) {}
template <class... Arguments>
void mark(const Arguments&...) {}

template <class Domain = domain::global, class... Arguments>
range_handle start_range_in(const Arguments&...) {
  return range_handle();
}
template <class... Arguments>
range_handle start_range(const Arguments&...) {
  return range_handle();
}

template <class Domain = domain::global>
void end_range_in(range_handle) {}
inline void end_range(range_handle) {}

}  // namespace nvtx3
