// What the asynchronous copies share. A copy is made at once, which is one of the timings that CUDA allows.
#pragma once

#include <cstddef>

namespace cuda {

template <::std::size_t Alignment>
struct aligned_size_t {
  static constexpr ::std::size_t align = Alignment;
  ::std::size_t value;

  constexpr explicit aligned_size_t(::std::size_t bytes) : value(bytes) {}
  constexpr operator ::std::size_t() const { return value; }
};

enum class async_contract_fulfillment { none, async };

}  // namespace cuda

namespace lockstep::detail::cpu {

/// Each thread of `group` copies its own contiguous share, in whole 16-byte pieces but for the end.
template <class Group>
void copy_share(const Group& group, void* to, const void* from, std::size_t bytes) {
  const std::size_t threads = group.size();
  const std::size_t share = (bytes + 16 * threads - 1) / (16 * threads) * 16;
  const std::size_t first = share * group.thread_rank();
  if (first >= bytes) return;
  __builtin_memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first,
                   bytes - first < share ? bytes - first : share);
}

}  // namespace lockstep::detail::cpu
