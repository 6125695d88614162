#pragma once

#include <lockstep/cpu/runtime_api.h>
