// Finds a module's kernels, and puts their split code in front of their fibers.
#pragma once

#include "steps.hpp"

namespace lockstep::split {

/// The module is as the front end left it. Returns whether it has any kernel.
bool split_kernels(Module& module, const pass_runner& run, function_ref<void(Function&)> forget);

}  // namespace lockstep::split
