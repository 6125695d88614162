#pragma once

#include <lockstep/cpu/thrust/policy.hpp>
