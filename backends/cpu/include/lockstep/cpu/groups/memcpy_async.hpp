// A group's copies. Each thread begins its share, and waits for that and then for the others.
#pragma once

#include <lockstep/cpu/groups/tiles.hpp>
#include <lockstep/cpu/pipeline_primitives.hpp>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// Each thread of `group` copies its own contiguous share, in whole 16-byte pieces but for the end.
template <class Group>
void copy_share(const Group& group, void* to, const void* from, size_t bytes) {
  const size_t threads = group.size();
  const size_t share = (bytes + 16 * threads - 1) / (16 * threads) * 16;
  const size_t first = share * group.thread_rank();
  const size_t own = first >= bytes ? 0 : bytes - first < share ? bytes - first : share;
  // A GPU makes any other copy at once.
  const bool is_late = step::space_of(to) == memory_space::shared && step::space_of(from) == memory_space::global &&
                       (reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | bytes) % 4 == 0;
  if (own != 0 && is_late)
    __pipeline_memcpy_async(static_cast<char*>(to) + first, static_cast<const char*>(from) + first, own);
  if (own != 0 && !is_late)
    __builtin_memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first, own);
  __pipeline_commit();
}

}  // namespace lockstep::detail::cpu

namespace cooperative_groups {

template <class Group, class T, class Size>
void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  lockstep::detail::cpu::copy_share(group, to, from, static_cast<size_t>(bytes));
}

/// Copies as many elements as both sides have. The condition leaves calls with a barrier to cuda::memcpy_async.
template <class Group, class T, class ToCount, class FromCount,
          class = typename std::enable_if<std::is_convertible<FromCount, size_t>::value>::type>
void memcpy_async(const Group& group, T* to, const ToCount& to_count, const T* from, const FromCount& from_count) {
  const auto room = static_cast<size_t>(to_count);
  const auto available = static_cast<size_t>(from_count);
  lockstep::detail::cpu::copy_share(group, to, from, (room < available ? room : available) * sizeof(T));
}

template <unsigned Stages, class Group>
void wait_prior(const Group& group) {
  __pipeline_wait_prior(Stages);
  group.sync();
}

template <class Group>
void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace cooperative_groups

LOCKSTEP_BOTH_SIDES_END
