// A library that holds Lockstep and is loaded privately, as an interpreter's extension is.
#include "support.hpp"

extern "C" int compile_and_run() {
  const sandbox place;
  return result_of(rtc::cuda_program(writing("(__syncthreads(), 41 + blockDim.x)")));
}
