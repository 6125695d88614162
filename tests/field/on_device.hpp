// The field code run in kernels, for field_test.cpp. Defined for both fields in on_device.cu.
#pragma once

#include <vector>

#include <lockstep/field/challenger.hpp>

enum class operation { add, subtract, multiply, invert };

template <class F>
std::vector<lockstep::extension<F>> apply_packed(operation op, const std::vector<lockstep::extension<F>>& a,
                                                 const std::vector<lockstep::extension<F>>& b);

template <class F>
std::vector<F> permute_on_device(const std::vector<F>& state, bool in_lanes);

/// Observes the elements, then samples an extension element if `sample` is set.
template <class F>
lockstep::extension<F> advance_on_device(lockstep::challenger<F>& transcript, const std::vector<F>& observed,
                                         bool sample);
