// The program's devices, by the numbers that it knows them by.
#pragma once

#include <array>

#include "environment.hpp"
#include "status.hpp"

namespace lockstep::detail::cpu {

template <class T>
using per_device = std::array<T, most_devices>;

/// 0 if all are hidden, or a setting is bad. `device_status` is then an error.
int device_count();

cudaError_t check_device(int device);

/// The frame of a call that asks about a device, and does not need it to work.
template <class Call>
cudaError_t call_about(int device, Call call) {
  const cudaError_t status = check_device(device);
  return report(status != cudaSuccess ? status : call());
}

/// Its number whatever CUDA_VISIBLE_DEVICES says, which is also its bus.
inline unsigned installed_number(int device) { return environment().visible.at(static_cast<size_t>(device)); }

/// The calling thread's.
int current_device();
void set_current_device(int device);

}  // namespace lockstep::detail::cpu
