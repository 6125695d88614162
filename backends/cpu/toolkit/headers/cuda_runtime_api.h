#pragma once

// CUDA's is a C header, which programs may include inside `extern "C"`.
extern "C++" {
#include <lockstep/cpu/runtime_api.hpp>
}
