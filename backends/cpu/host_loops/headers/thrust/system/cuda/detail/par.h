#pragma once

#include <lockstep/cpu/host_loops/thrust/policy.hpp>
