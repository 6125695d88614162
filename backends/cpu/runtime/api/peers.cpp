#include "peers.hpp"

#include <atomic>

#include <lockstep/cpu/api/device.h>

#include "devices.hpp"

namespace lockstep::detail::cpu {
namespace {

/// By the device that accesses, and then by its peer.
per_device<per_device<std::atomic<bool>>> access_enabled;

std::atomic<bool>& access_to(int peer) { return access_enabled.at(current_device()).at(peer); }

}  // namespace

bool reaches_memory_of(int owner) { return owner == current_device() || access_to(owner); }

void disable_peers() {
  for (int peer = 0; peer < device_count(); ++peer) {
    access_to(peer) = false;
    access_enabled.at(peer).at(current_device()) = false;
  }
}

}  // namespace lockstep::detail::cpu

using namespace lockstep::detail::cpu;

extern "C" {

cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return call_about(device, [&] {
    return check_device(peer) != cudaSuccess ? cudaErrorInvalidDevice : answer(can_access, device != peer ? 1 : 0);
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return runtime_call([&] {
    if (check_device(peer) != cudaSuccess) return cudaErrorInvalidDevice;
    if (flags != 0) return cudaErrorInvalidValue;
    if (peer == current_device()) return cudaErrorPeerAccessUnsupported;
    return access_to(peer).exchange(true) ? cudaErrorPeerAccessAlreadyEnabled : cudaSuccess;
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return runtime_call([&] {
    if (check_device(peer) != cudaSuccess) return cudaErrorInvalidDevice;
    return access_to(peer).exchange(false) ? cudaSuccess : cudaErrorPeerAccessNotEnabled;
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int from, int to) {
  return call_about(from, [&] {
    if (check_device(to) != cudaSuccess || from == to) return cudaErrorInvalidDevice;
    switch (attribute) {
      case cudaDevP2PAttrAccessSupported:
      case cudaDevP2PAttrNativeAtomicSupported:
        return answer(value, 1);
      case cudaDevP2PAttrPerformanceRank:
      case cudaDevP2PAttrCudaArrayAccessSupported:
      case cudaDevP2PAttrOnlyPartialNativeAtomicSupported:
        return answer(value, 0);
    }
    return cudaErrorInvalidValue;
  });
}

}  // extern "C"
