#pragma once

#include <lockstep/cpu/host_loops/thrust/memory_resource.hpp>
