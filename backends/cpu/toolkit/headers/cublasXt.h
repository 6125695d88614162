#error "cuBLASXt is not supported on the CPU: use <cublas_v2.h>"
