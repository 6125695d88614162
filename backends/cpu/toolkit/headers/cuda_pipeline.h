#pragma once

#include <lockstep/cpu/pipeline_primitives.hpp>
