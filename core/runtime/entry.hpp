// What the rest of the library may know of sealed kernel libraries.
#pragma once

#include <array>
#include <cstddef>

#include <lockstep/runtime/backend.hpp>

namespace lockstep::detail {

struct sealed_variant;
using sealed_library = std::array<sealed_variant, all_variants.size()>;

/// Returns the index of the variant to call, which is then ready.
extern "C" std::size_t lockstep_detail_enter(sealed_library& library);

/// The library whose global constructors this thread is running, if any.
inline thread_local sealed_library* library_under_construction = nullptr;

/// How often this thread has called code that was compiled for its current variant alone.
inline thread_local std::size_t variant_calls = 0;

}  // namespace lockstep::detail
