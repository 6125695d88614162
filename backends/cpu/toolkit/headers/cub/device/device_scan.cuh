#pragma once

#include <lockstep/cpu/cub/device_scan.hpp>
