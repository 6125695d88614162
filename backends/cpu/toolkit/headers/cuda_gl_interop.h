#pragma once

#include <cuda_runtime_api.h>

#include <lockstep/cpu/api/opengl.h>

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif
