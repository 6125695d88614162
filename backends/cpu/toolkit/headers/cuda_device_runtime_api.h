#pragma once

#include <lockstep/cpu/dialect.hpp>
