// The qualifiers and hints that host loops need, and other host code must not have.
#pragma once

// An operating-system thread runs one block at a time, and all of that block's threads.
#undef __shared__
#define __shared__ thread_local

#define __launch_bounds__(...)

#ifndef __clang__
#define __builtin_assume(condition) ((condition) ? static_cast<void>(0) : __builtin_unreachable())
#endif
