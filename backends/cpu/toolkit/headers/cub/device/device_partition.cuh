#pragma once

#include <lockstep/cpu/cub/device_select.hpp>
