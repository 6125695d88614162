// In a file of its own, so that only the programs that use it pay for it in every thread.
#include <lockstep/cpu/grid.hpp>

namespace lockstep::detail::cpu {

alignas(256) __thread unsigned char dynamic_shared[max_dynamic_shared_bytes];

}  // namespace lockstep::detail::cpu
