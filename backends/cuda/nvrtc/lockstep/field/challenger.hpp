// For NVRTC: the part of this header that a kernel can use.
#pragma once

#include <lockstep/field/challenger_state.hpp>
#include <lockstep/field/extension.hpp>
#include <lockstep/field/poseidon2.hpp>
