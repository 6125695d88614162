// The kernels that machines.cpp compares with. Each function starts one, and does not wait.
#pragma once

#include <lockstep/field/extension.hpp>
#include <lockstep/kernel/buffer.hpp>
#include <lockstep/machine/batch_layout.hpp>

using element = lockstep::extension<lockstep::koala_bear>;

void fill_with_noise(lockstep::buffer<element>& elements);

/// For a machine that is built in as the type M.
template <class M>
void evaluate_as_type(const element* points, lockstep::machine::batch_layout layout, element* values);

/// Multiplies in registers alone, and returns how many products that makes.
std::size_t multiply(lockstep::buffer<element>& values);
