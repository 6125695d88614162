#pragma once

#include <lockstep/cpu/api/driver.h>
