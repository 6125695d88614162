// Which of a warp's lanes go on from their convergence points.
//
// The lanes at the lowest point go on, once no other can run. So those that are behind catch up, and a warp rejoins
// after a branch or a loop. But lanes that spin may be waiting for those that wait for them. As on a GPU since Volta
// they give way in the end: they are set aside, until the others wait for something else or spin too.
#pragma once

#include <array>

#include <lockstep/cpu/fiber.hpp>

namespace lockstep::detail::cpu {

class warp_convergence {
 public:
  void reset();

  void hold(unsigned lane, unsigned long long point, loop_turn turn);

  /// Returns the lanes that go on, all from one point. Those of `running` go on in any case, and some have `yielded`.
  unsigned release(unsigned running, unsigned yielded) { return held_ != 0 ? choose(running, yielded) : 0; }

  /// Lanes that run and come to a lower point than this need wait for no others.
  [[nodiscard]] unsigned long long next_point() const;

 private:
  unsigned choose(unsigned running, unsigned yielded);
  void note_spin(unsigned lanes, unsigned long long point, unsigned cost);
  void set_aside(unsigned lanes);
  [[nodiscard]] unsigned lowest_of(unsigned lanes) const;

  unsigned held_ = 0;
  unsigned aside_ = 0;
  unsigned yielded_ = 0;                ///< Since they were last at a point.
  unsigned spun_ = 0;                   ///< While other lanes were held.
  unsigned long long known_waits_ = 0;  ///< The points at which lanes have given way, modulo 64.
  std::array<loop_turn, 32> turns_{};
  std::array<unsigned long long, 32> points_{};
};

}  // namespace lockstep::detail::cpu
