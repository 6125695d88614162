#pragma once

#define CUDA_VERSION 13000

#include <lockstep/cpu/api/driver.h>
