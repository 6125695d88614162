#pragma once

#include <lockstep/cpu/groups/memcpy_async.hpp>
