#error "nvcuda::experimental::awbarrier is not supported on the CPU: use <cuda/barrier>"
