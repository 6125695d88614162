// cub::BlockExchange: each thread writes its items to a tile in one arrangement, and reads others in another.
#pragma once

#include <lockstep/cpu/cub/arrangement.hpp>

namespace cub {

/// Each function also has a form without `output`, which works in place.
template <class T, int SizeX, int Count, bool TimeSliced = false, int SizeY = 1, int SizeZ = 1>
class BlockExchange : public lockstep::detail::cpu::collective<T[SizeX * SizeY * SizeZ * Count]> {
  static constexpr int threads = SizeX * SizeY * SizeZ;
  using arrangement = lockstep::detail::cpu::arrangement;
  using items = T[Count];

 public:
  using lockstep::detail::cpu::collective<T[threads * Count]>::collective;

  template <class U>
  void StripedToBlocked(const items& input, U (&output)[Count]) {
    rearrange(striped(), input, blocked(), output, true);
  }
  template <class U>
  void BlockedToStriped(const items& input, U (&output)[Count]) {
    rearrange(blocked(), input, striped(), output, true);
  }
  template <class U>
  void WarpStripedToBlocked(const items& input, U (&output)[Count]) {
    rearrange(warp_striped(), input, blocked(), output, TimeSliced);
  }
  template <class U>
  void BlockedToWarpStriped(const items& input, U (&output)[Count]) {
    rearrange(blocked(), input, warp_striped(), output, TimeSliced);
  }

  template <class U, class Rank>
  void ScatterToBlocked(const items& input, U (&output)[Count], Rank (&ranks)[Count]) {
    scatter(input, ranks, blocked(), output, [](int) { return true; });
  }
  template <class U, class Rank>
  void ScatterToStriped(const items& input, U (&output)[Count], Rank (&ranks)[Count]) {
    scatter(input, ranks, striped(), output, [](int) { return true; });
  }
  template <class U, class Rank>
  void ScatterToStripedGuarded(const items& input, U (&output)[Count], Rank (&ranks)[Count]) {
    scatter(input, ranks, striped(), output, [&](int i) { return ranks[i] >= 0; });
  }
  template <class U, class Rank, class Flag>
  void ScatterToStripedFlagged(const items& input, U (&output)[Count], Rank (&ranks)[Count], Flag (&valid)[Count]) {
    scatter(input, ranks, striped(), output, [&](int i) { return static_cast<bool>(valid[i]); });
  }

  void StripedToBlocked(items& own) { StripedToBlocked(own, own); }
  void BlockedToStriped(items& own) { BlockedToStriped(own, own); }
  void WarpStripedToBlocked(items& own) { WarpStripedToBlocked(own, own); }
  void BlockedToWarpStriped(items& own) { BlockedToWarpStriped(own, own); }
  template <class Rank>
  void ScatterToBlocked(items& own, Rank (&ranks)[Count]) {
    ScatterToBlocked(own, own, ranks);
  }
  template <class Rank>
  void ScatterToStriped(items& own, Rank (&ranks)[Count]) {
    ScatterToStriped(own, own, ranks);
  }
  template <class Rank>
  void ScatterToStripedGuarded(items& own, Rank (&ranks)[Count]) {
    ScatterToStripedGuarded(own, own, ranks);
  }
  template <class Rank, class Flag>
  void ScatterToStripedFlagged(items& own, Rank (&ranks)[Count], Flag (&valid)[Count]) {
    ScatterToStripedFlagged(own, own, ranks, valid);
  }

 private:
  static arrangement blocked() { return arrangement::blocked(lockstep::detail::cpu::linear_thread(), Count); }
  static arrangement striped() { return arrangement::striped(lockstep::detail::cpu::linear_thread(), threads); }
  static arrangement warp_striped() {
    return arrangement::warp_striped(lockstep::detail::cpu::linear_thread(), Count, CUB_MIN(threads, 32));
  }

  template <class U>
  void rearrange(arrangement from, const items& input, arrangement to, U (&output)[Count], bool whole_block) {
    from.store(this->storage(), input);
    whole_block ? __syncthreads() : __syncwarp();
    to.load(this->storage(), output);
  }

  template <class Rank, class U, class Wanted>
  void scatter(const items& input, Rank (&ranks)[Count], arrangement to, U (&output)[Count], Wanted wanted) {
    for (int i = 0; i < Count; ++i) {
      if (wanted(i)) this->storage()[ranks[i]] = input[i];
    }
    __syncthreads();
    to.load(this->storage(), output);
  }
};

}  // namespace cub
