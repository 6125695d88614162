#pragma once

#include <lockstep/cpu/libcudacxx/primitives.hpp>
