// Part of the shared runtime, which starts before any program that uses it: `lockstep check` thus needs no rebuild.
#include <cstdlib>

extern "C" void lockstep_start_checker();

// The runtime's own constructors come before this one in the link.
__attribute__((constructor)) static void check_on_request() {
  const char* const folder = std::getenv("LOCKSTEP_CHECK");
  if (folder != nullptr && *folder != '\0') lockstep_start_checker();
}
