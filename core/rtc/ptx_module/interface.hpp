// The one function of the module that holds nvPTXCompiler.
#pragma once

#include <cstddef>

/// Takes a part of the result, which lasts only for the call.
using lockstep_ptx_receiver = void(void* context, const char* bytes, std::size_t size);

/// Returns nvPTXCompiler's status. `receive` gets its logs with `log`, and after a success the cubin with `cubin`.
extern "C" int lockstep_compile_ptx(const char* text, std::size_t size, int option_count, const char* const* options,
                                    lockstep_ptx_receiver* receive, void* log, void* cubin);
