// The program's devices, by the numbers that it knows them by.
#pragma once

#include <array>

#include "environment.hpp"

namespace lockstep::detail::cpu {

template <class T>
using per_device = std::array<T, most_devices>;

/// 0 if all are hidden, or a setting is bad. `device_status` is then an error.
int device_count();

cudaError_t check_device(int device);

/// The calling thread's.
int current_device();
void set_current_device(int device);

}  // namespace lockstep::detail::cpu
