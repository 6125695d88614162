// For libraries of kernels that are loaded while the program runs, and that use its runtime.
#pragma once

// Marks the runtime's thread-local variables. Where the runtime is part of the main program, such a library reaches
// them without a call.
#ifdef LOCKSTEP_DETAIL_STATIC_TLS
#define LOCKSTEP_DETAIL_TLS __attribute__((tls_model("initial-exec")))
#else
#define LOCKSTEP_DETAIL_TLS
#endif

namespace lockstep::detail::cpu {

/// To be called after loading one. A program that calls it has all of the runtime that a kernel can use.
void note_loaded_kernels();

}  // namespace lockstep::detail::cpu
