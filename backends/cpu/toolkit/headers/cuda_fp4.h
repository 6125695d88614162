#error "<cuda_fp4.h> is not supported on the CPU"
