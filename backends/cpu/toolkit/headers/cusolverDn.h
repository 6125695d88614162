#pragma once

#include <lockstep/cpu/vendor_libraries.hpp>
