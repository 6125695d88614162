#include "devices.hpp"

namespace lockstep::detail::cpu {
namespace {

__thread int device_of_thread;

}  // namespace

int device_count() { return static_cast<int>(environment().visible.size()); }

cudaError_t check_device(int device) {
  if (environment().status != cudaSuccess) return environment().status;
  return device >= 0 && device < device_count() ? cudaSuccess : cudaErrorInvalidDevice;
}

int current_device() { return device_of_thread; }
void set_current_device(int device) { device_of_thread = device; }

}  // namespace lockstep::detail::cpu
