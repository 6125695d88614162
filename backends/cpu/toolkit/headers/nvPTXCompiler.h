#pragma once

#include <lockstep/cpu/api/image_tools.h>
