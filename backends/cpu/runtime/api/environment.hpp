// What the environment says of the devices. It is read at the first call that needs it, since programs set
// CUDA_VISIBLE_DEVICES in `main`.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/cpu/api/device_properties.h>
#include <lockstep/cpu/runtime_types.h>

#include "cards.hpp"

namespace lockstep::detail::cpu {

/// The most that LOCKSTEP_DEVICES may ask for.
constexpr int most_devices = 16;

struct device_environment {
  cudaError_t status = cudaSuccess;  ///< Why no device can be used. A bad setting has then been named, once.
  const support::card* card = &support::newest_card;
  unsigned multiprocessors = 16;
  unsigned installed = 1;
  std::vector<unsigned> visible;  ///< For each of the program's devices, which of the installed ones it is.
};

const device_environment& environment();

cudaUUID_t uuid_of(unsigned installed_device);

/// As nvidia-smi would write it.
std::string uuid_text(unsigned installed_device);

/// The domain, the bus and the device.
std::optional<std::array<unsigned, 3>> read_bus_id(const char* id);

}  // namespace lockstep::detail::cpu
