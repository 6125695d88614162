// How often the lines and branches of kernels ran, under `lockstep check --coverage`.
#pragma once

#include "programs/abi.hpp"
#include "programs/manifest.hpp"

namespace lockstep::detail::cpu::checked {

bool is_counting_lines();

/// Its points count as not reached, until they are.
void add_coverage_points(const unit_image& image);

void note_reached(const coverage_point* point);

/// Leaves a `.counts` file, of `COUNT LINE COLUMN ARM FILE` and a zero byte for each point.
void leave_counts();

}  // namespace lockstep::detail::cpu::checked
