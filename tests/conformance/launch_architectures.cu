// Which of several architectures runs: no cubin here fits the card, so it takes the newest PTX that does.
// Options: -arch=compute_75 -gencode=arch=compute_80,code=compute_80 -gencode=arch=compute_86,code=sm_86
#include "report.cuh"

__global__ void tell(int* out) {
#ifdef __CUDA_ARCH__
  *out = __CUDA_ARCH__;
#endif
}

int main() {
  for (const int named : {__CUDA_ARCH_LIST__}) VALUE(named);
  const results<int> built(1);
  tell<<<1, 1>>>(built.data());
  built.print("__CUDA_ARCH__");
  cudaFuncAttributes attributes{};
  MUST(cudaFuncGetAttributes(&attributes, tell));
  VALUE(attributes.ptxVersion);
  VALUE(attributes.binaryVersion);
}
