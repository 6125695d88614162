// Compiling kernels at run time.
#pragma once

#include <lockstep/kernel/buffer.hpp>
#include <lockstep/machine/compiled_machine.hpp>
#include <lockstep/rtc/program.hpp>
