#pragma once

#include <lockstep/cpu/api/textures.h>
