#include "card.hpp"

#include <algorithm>

namespace lockstep::detail::cpu {

size_t carved_out_bytes(int carveout, size_t needed) {
  const card& limits = the_card();
  const size_t most = limits.shared_bytes_per_multiprocessor;
  const size_t wanted = std::max(needed, carveout < 0 ? most : most * static_cast<size_t>(carveout) / 100);
  for (const size_t kilobytes : {8, 16, 32, 64, 100, 132, 164, 196}) {
    if (kilobytes * 1024 >= std::max(wanted, limits.least_carveout_bytes)) return kilobytes * 1024;
  }
  return most;
}

unsigned blocks_per_multiprocessor(unsigned threads, size_t shared_bytes, int carveout) {
  const card& limits = the_card();
  if (threads == 0 || threads > 1024 || shared_bytes > limits.shared_bytes_per_block()) return 0;
  const auto round_up = [](size_t amount, size_t unit) { return (amount + unit - 1) / unit * unit; };
  const size_t taken = round_up(shared_bytes + limits.reserved_shared_bytes, limits.shared_granularity);
  return static_cast<unsigned>(
      std::min<size_t>({limits.blocks_per_multiprocessor, limits.threads_per_multiprocessor / round_up(threads, 32),
                        carved_out_bytes(carveout, taken) / std::max<size_t>(taken, 1)}));
}

}  // namespace lockstep::detail::cpu
