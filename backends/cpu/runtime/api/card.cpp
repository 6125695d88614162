#include "card.hpp"

#include <algorithm>

namespace lockstep::detail::cpu {

unsigned blocks_per_multiprocessor(unsigned threads, size_t shared_bytes) {
  const card& limits = the_card();
  if (threads == 0 || threads > 1024 || shared_bytes > limits.shared_bytes_per_block()) return 0;
  const auto units = [](size_t amount, size_t unit) { return std::max<size_t>(1, (amount + unit - 1) / unit); };
  const size_t by_warps = limits.threads_per_multiprocessor / 32 / units(threads, 32);
  const size_t by_memory = limits.shared_bytes_per_multiprocessor / limits.shared_granularity /
                           units(shared_bytes + limits.reserved_shared_bytes, limits.shared_granularity);
  return static_cast<unsigned>(std::min<size_t>({limits.blocks_per_multiprocessor, by_warps, by_memory}));
}

}  // namespace lockstep::detail::cpu
