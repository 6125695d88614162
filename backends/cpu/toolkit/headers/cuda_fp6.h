#error "<cuda_fp6.h> is not supported on the CPU"
