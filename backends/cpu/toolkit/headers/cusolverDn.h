#pragma once

#include <cublas_v2.h>

#include <lockstep/cpu/vendor_libraries.hpp>
