#pragma once

#include <lockstep/cpu/unsupported.hpp>
