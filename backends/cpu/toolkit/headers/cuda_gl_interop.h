#error "<cuda_gl_interop.h> is not supported on the CPU"
