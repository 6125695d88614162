// The constructors of a CMake target's kernel sources are deferred, but its checker must see the first allocation.
// The target names this function to the linker, which then takes this file.

extern "C" void lockstep_start_checker();

extern "C" __attribute__((constructor(101))) void lockstep_check_from_start() { lockstep_start_checker(); }
