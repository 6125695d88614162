#pragma once

#define __CUDA_RUNTIME_H__

#include <lockstep/cpu/qualifiers.h>

// The dialect comes first, as it must precede the C library's headers.
#ifdef LOCKSTEP_DETAIL_DIALECT
extern "C++" {
#include <lockstep/cpu/dialect.hpp>
}
#elif defined(__cplusplus)
extern "C++" {
#include <lockstep/cpu/api/overloads.hpp>
}
#endif

#include <cuda_runtime_api.h>
