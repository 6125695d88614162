// For NVRTC: the part of this header that a kernel can use.
#pragma once

#include <lockstep/field/challenger.hpp>
#include <lockstep/jagged/machine.hpp>
#include <lockstep/kernel/grid.hpp>
#include <lockstep/kernel/launch.hpp>
#include <lockstep/machine/batch.hpp>
#include <lockstep/machine/less_than.hpp>
