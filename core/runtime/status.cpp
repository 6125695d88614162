// The constants need no constructor, so other languages and other constructors can read them at any time.
#include <lockstep/cudify/sp1_status.h>
#include <lockstep/status.h>

namespace {

constexpr char success[] = "no error";
constexpr char out_of_memory[] = "out of memory";
constexpr char not_ready[] = "device not ready";

}  // namespace

constinit const lockstep_status LOCKSTEP_SUCCESS{success};
constinit const lockstep_status LOCKSTEP_OUT_OF_MEMORY{out_of_memory};
constinit const lockstep_status LOCKSTEP_NOT_READY{not_ready};

constinit const rustCudaError_t CUDA_SUCCESS_CSL{success};
constinit const rustCudaError_t CUDA_OUT_OF_MEMORY{out_of_memory};
constinit const rustCudaError_t CUDA_ERROR_NOT_READY_SLOP{not_ready};
