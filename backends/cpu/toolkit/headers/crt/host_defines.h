#pragma once

#include <lockstep/cpu/qualifiers.hpp>
