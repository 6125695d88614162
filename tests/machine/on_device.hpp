// The machines' kernels, for machine_test.cpp. Defined in on_device.cu for the two machines that Lockstep ships.
#pragma once

#include <vector>

#include <lockstep/field/extension.hpp>
#include <lockstep/machine/state_machine.hpp>

template <class M>
std::vector<std::uint8_t> run_on_device(const std::vector<lockstep::machine::words<M>>& words, unsigned layers);

/// `points[point][input * layers + layer]`.
template <class M, class F>
std::vector<lockstep::extension<F>> evaluate_on_device(const std::vector<std::vector<lockstep::extension<F>>>& points,
                                                       unsigned layers);
