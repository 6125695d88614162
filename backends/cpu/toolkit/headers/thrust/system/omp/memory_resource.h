#pragma once

#include <lockstep/cpu/thrust/memory_resource.hpp>
