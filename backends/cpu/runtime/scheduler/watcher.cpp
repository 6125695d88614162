#include "watcher.hpp"

namespace lockstep {
namespace detail::cpu {

runtime_watcher* watcher = nullptr;
__thread checked::thread* watched_thread;

}  // namespace detail::cpu

bool checker::active() { return detail::cpu::watcher != nullptr; }

std::vector<checker::report> checker::take_reports() {
  return active() ? detail::cpu::watcher->take_reports() : std::vector<report>();
}

}  // namespace lockstep
