#pragma once

#define CUDART_VERSION 13000

#include <lockstep/cpu/runtime_api.h>
