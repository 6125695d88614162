// Sharing with OpenGL, which the CPU lacks. GLuint and GLenum are unsigned.
#pragma once

#include <lockstep/cpu/api/sharing.h>

enum cudaGLDeviceList { cudaGLDeviceListAll = 1, cudaGLDeviceListCurrentFrame, cudaGLDeviceListNextFrame };

#define LOCKSTEP_FEATURE "sharing with OpenGL"
LOCKSTEP_LACKING_CALL(cudaGLGetDevices, unsigned* count, int* devices, unsigned room, enum cudaGLDeviceList which);
LOCKSTEP_LACKING_CALL(cudaGLSetGLDevice, int device);
LOCKSTEP_LACKING_CALL(cudaGraphicsGLRegisterBuffer, cudaGraphicsResource_t* resource, unsigned buffer, unsigned flags);
LOCKSTEP_LACKING_CALL(cudaGraphicsGLRegisterImage, cudaGraphicsResource_t* resource, unsigned image, unsigned target,
                      unsigned flags);
#undef LOCKSTEP_FEATURE
