// What a recording of one GPU cannot show of the driver API. The first argument names a case, which prints what it
// finds.
#include <cudaTypedefs.h>
#include <nvml.h>

#include <map>

#include "../conformance/driver.cuh"

const char* argument;
constexpr size_t page = 2 << 20;

__global__ void store(unsigned* to, unsigned value) { *to = value; }

void load() {
  use_primary_context();
  CUmodule module;
  CUfunction kernel;
  CUdeviceptr memory;
  void* arguments[] = {&memory};
  MUST(cuModuleLoad(&module, argument));
  MUST(cuModuleGetFunction(&kernel, module, "answer"));
  MUST(cuMemAlloc(&memory, 4));
  MUST(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  print_words("loaded", memory, 1);
}

void error_log() {
  use_primary_context();
  CUmodule module;
  char log[16];
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_ERROR_LOG_BUFFER};
  void* values[] = {reinterpret_cast<void*>(sizeof log), log};
  const CUresult status = cuModuleLoadDataEx(&module, ".version 8.0\n.target sm_90\n", 2, options, values);
  printf("%s '%s' %d\n", name_of(status), log, cuCtxSynchronize());
}

void lacking() {
  use_primary_context();
  const CUresult status = cuDestroyExternalMemory(nullptr);
  printf("%s %d\n", name_of(status), cudaGetLastError());
}

/// One page of the device's, at the start of two.
CUdeviceptr mapped_page(int device, CUmemAccess_flags flags) {
  CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, {}, {CU_MEM_LOCATION_TYPE_DEVICE, device}};
  const CUmemAccessDesc access = {properties.location, flags};
  CUmemGenericAllocationHandle handle;
  CUdeviceptr memory;
  MUST(cuMemAddressReserve(&memory, 2 * page, 0, 0, 0));
  MUST(cuMemCreate(&handle, page, &properties, 0));
  MUST(cuMemMap(memory, page, 0, handle, 0));
  MUST(cuMemRelease(handle));
  MUST(cuMemSetAccess(memory, page, &access, 1));
  return memory;
}

void overrun() {
  use_primary_context();
  store<<<1, 1>>>(reinterpret_cast<unsigned*>(mapped_page(0, CU_MEM_ACCESS_FLAGS_PROT_READWRITE) + page), 1);
  puts(name_of(cuCtxSynchronize()));
}

void read_only() {
  use_primary_context();
  size_t before, during, after;
  MUST(cuMemGetInfo(&before, nullptr));
  const CUdeviceptr memory = mapped_page(0, CU_MEM_ACCESS_FLAGS_PROT_READ);
  MUST(cuMemGetInfo(&during, nullptr));
  MUST(cuMemcpyDtoH(&after, memory, sizeof after));
  printf("%s ", name_of(cuMemsetD8(memory, 0, 1)));
  MUST(cuMemUnmap(memory, page));
  MUST(cuMemGetInfo(&after, nullptr));
  printf("%zu %zu\n", before - during, before - after);
}

__device__ unsigned variable = 1;

/// A context's end leaves what others use.
void neighbours() {
  CUcontext primary, created;
  CUdeviceptr memory;
  unsigned* address;
  MUST(cuInit(0));
  MUST(cuCtxCreate(&created, nullptr, 0, 0));
  MUST(cuMemAlloc(&memory, 4));
  MUST(cudaGetSymbolAddress(reinterpret_cast<void**>(&address), variable));
  store<<<1, 1>>>(address, 2);
  MUST(cuDevicePrimaryCtxRetain(&primary, 0));
  MUST(cuDevicePrimaryCtxRelease(0));
  MUST(cuMemcpyDtoD(memory, CUdeviceptr(address), 4));
  print_words("kept", memory, 1);
}

void two_devices() {
  CUcontext second;
  CUstream stream;
  CUdeviceptr memory;
  int runtimes, owner, mapped_owner, afterwards;
  use_primary_context();
  const CUdeviceptr mapped = mapped_page(1, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
  MUST(cuCtxCreate(&second, nullptr, 0, 1));
  MUST(cudaGetDevice(&runtimes));
  MUST(cuStreamCreate(&stream, 0));
  MUST(cuCtxPopCurrent(nullptr));
  MUST(cudaGetDevice(&afterwards));
  MUST(cuMemAllocAsync(&memory, 4, stream));
  MUST(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, memory));
  MUST(cuPointerGetAttribute(&mapped_owner, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, mapped));
  printf("%d %d %d %d\n", runtimes, afterwards, owner, mapped_owner);
}

/// The wait is submitted before the write that ends it.
void late_write() {
  CUstream waiting, writing;
  CUdeviceptr words;
  use_primary_context();
  MUST(cuMemAlloc(&words, 8));
  MUST(cuMemsetD32(words, 0, 2));
  MUST(cuStreamCreate(&waiting, 0));
  MUST(cuStreamCreate(&writing, 0));
  MUST(cuStreamWaitValue32(waiting, words, 3, CU_STREAM_WAIT_VALUE_EQ));
  MUST(cuMemcpyDtoDAsync(words + 4, words, 4, waiting));
  MUST(cuStreamWriteValue32(writing, words, 3, 0));
  MUST(cuStreamSynchronize(waiting));
  print_words("passed on", words, 2);
}

void own_stream() {
  use_primary_context();
  unsigned long long ids[3];
  for (const int flags : {CU_GET_PROC_ADDRESS_LEGACY_STREAM, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM}) {
    PFN_cuStreamGetId_v12000 get_id;
    MUST(cuGetProcAddress("cuStreamGetId", reinterpret_cast<void**>(&get_id), 12000, flags, nullptr));
    MUST(get_id(nullptr, &ids[flags]));
  }
  MUST(cuStreamGetId(CU_STREAM_PER_THREAD, ids));
  printf("%d %d\n", ids[0] == ids[1], ids[0] == ids[2]);
}

/// It knows the device that CUDA shows, by CUDA's names for it, and the hidden one too.
void nvml() {
  nvmlDevice_t device, same;
  nvmlMemory_t memory;
  cudaDeviceProp properties;
  unsigned count, index;
  char text[NVML_DEVICE_UUID_BUFFER_SIZE];
  void* held;
  printf("%s, ", nvmlErrorString(nvmlDeviceGetCount(&count)));
  MUST(cudaGetDeviceProperties(&properties, 0));
  MUST(cudaDeviceGetPCIBusId(text, sizeof text, 0));
  MUST(cudaMalloc(&held, 1000));
  if (nvmlInit() || nvmlDeviceGetCount(&count) || nvmlDeviceGetHandleByPciBusId(text, &device) ||
      nvmlDeviceGetIndex(device, &index) || nvmlDeviceGetUUID(device, text, sizeof text) ||
      nvmlDeviceGetHandleByUUID(text, &same) || nvmlDeviceGetName(same, text, NVML_DEVICE_NAME_BUFFER_SIZE) ||
      nvmlDeviceGetMemoryInfo(same, &memory)) {
    exit(1);
  }
  printf("%u of %u, %llu used, %d %d, ", index, count, memory.used, strcmp(text, properties.name) == 0,
         memory.total == properties.totalGlobalMem);
  puts(nvmlErrorString(nvmlDeviceGetFanSpeed(device, &count)));
}

int main(int, char** arguments) {
  const std::map<std::string, void (*)()> cases = {{"load", load},
                                                   {"error_log", error_log},
                                                   {"lacking", lacking},
                                                   {"overrun", overrun},
                                                   {"read_only", read_only},
                                                   {"neighbours", neighbours},
                                                   {"two_devices", two_devices},
                                                   {"late_write", late_write},
                                                   {"own_stream", own_stream},
                                                   {"nvml", nvml}};
  argument = arguments[2];
  cases.at(arguments[1])();
}
