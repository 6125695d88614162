// One source for both backends. The program takes the GPU if there is one; LOCKSTEP_BACKEND=cpu or cuda insists.
#include <iostream>

#include <lockstep/lockstep.hpp>

__global__ void square(unsigned* out, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i * i;
}

int main() {
  lockstep::buffer<unsigned> out(1000);
  lockstep::launch<square>(lockstep::cover(1000), out.data(), 1000u);  // A thread for each of 1000 items.

  const unsigned last = out.to_host().back();  // Waits for the kernel, and throws if it failed.
  std::cout << "999 squared is " << last << ", on " << lockstep::name(lockstep::current_variant()) << '\n';
  return last == 998001 ? 0 : 1;
}
