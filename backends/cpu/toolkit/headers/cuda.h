#pragma once

// Programs test for it.
#define __cuda_cuda_h__

#include <lockstep/cpu/api/driver.h>
