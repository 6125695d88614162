// The lock that guards all of the checker's state.
#pragma once

#include <atomic>

#include "api/lasting.hpp"

namespace lockstep::detail::cpu::checked {

/// A worker holds this while it runs watched blocks, so that an access takes no lock. It is fair, since its holder may
/// be spinning on what another worker has yet to write.
class baton {
 public:
  baton() { take(); }
  baton(const baton&) = delete;
  baton& operator=(const baton&) = delete;
  ~baton() { give(); }

  static void take() {
    if (depth++ != 0) return;
    const unsigned ticket = next_ticket++;
    for (unsigned seen = 0; (seen = served) != ticket;) served.wait(seen);
  }

  static void give() {
    if (--depth != 0) return;
    ++served;
    served.notify_all();
  }

  /// Calls `wait` without it.
  template <class Wait>
  static void put_down(const Wait& wait) {
    const unsigned held = depth;
    while (depth != 0) give();
    wait();
    while (depth != held) take();
  }

 private:
  static inline thread_local unsigned depth = 0;
  static inline std::atomic<unsigned> next_ticket = 0;
  static inline std::atomic<unsigned> served = 0;
};

/// Ends the program, for one of the checker's own limits.
[[noreturn]] void give_up(const char* cause);

}  // namespace lockstep::detail::cpu::checked
