// All of Lockstep but <lockstep/kernel/thrust.hpp>, which is slow to compile, and <lockstep/rtc.hpp>.
#pragma once

#include <lockstep/field/challenger.hpp>
#include <lockstep/jagged/assist.hpp>
#include <lockstep/jagged/layout.hpp>
#include <lockstep/jagged/machine.hpp>
#include <lockstep/jagged/reduction.hpp>
#include <lockstep/kernel/buffer.hpp>
#include <lockstep/kernel/stream.hpp>
#include <lockstep/machine/input_table.hpp>
#include <lockstep/machine/less_than.hpp>
#include <lockstep/machine/multilinear.hpp>
#include <lockstep/machine/sum.hpp>
#include <lockstep/machine/table_machine.hpp>
#include <lockstep/runtime/backend.hpp>
#include <lockstep/runtime/error.hpp>
#include <lockstep/version.hpp>

// Only a kernel source can define and launch kernels.
#if defined(__CUDACC__) || defined(LOCKSTEP_KERNEL_SOURCE)
#include <lockstep/kernel/grid.hpp>
#include <lockstep/kernel/launch.hpp>
#include <lockstep/machine/batch.hpp>
#endif
