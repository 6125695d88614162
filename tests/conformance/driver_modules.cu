// The driver API's modules, libraries, functions, launches, streams and events.
// Options: -lcuda -lnvrtc
#include "driver.cuh"

const char* const source = R"(
__device__ unsigned counter = 5;
static __constant__ unsigned table[3] = {1, 2, 3};
__managed__ unsigned both = 9;
extern "C" __global__ void __launch_bounds__(256) fill(char step, unsigned* to, short first) {
  __shared__ unsigned staged[8];
  staged[threadIdx.x % 8] = first + step * threadIdx.x + table[1];
  __syncthreads();
  to[threadIdx.x] = staged[threadIdx.x % 8 ^ 1];
}
__global__ void count() { counter += both; }
)";

CUmodule module;
CUfunction fill, count;
CUdeviceptr memory, variable;
size_t bytes, offset;
int number;
char step = 2;
short first = 0x100;
void* arguments[] = {&step, &memory, &first};
const char* name;

void load() {
  use_primary_context();
  MUST(cuModuleLoadData(&module, compiled(source).c_str()));
  MUST(cuModuleGetFunction(&fill, module, "fill"));
  MUST(cuModuleGetFunction(&count, module, "_Z5countv"));
  MUST(cuMemAlloc(&memory, 4096));
}

void modules() {
  load();
  CUmodule second;
  CUfunction found;
  unsigned functions = 0;
  SHOW(cuModuleLoadData(&second, nullptr));
  SHOW(cuModuleLoadData(&second, "no image of any kind"));
  SHOW(cuModuleLoad(&second, "/no/such/file"));
  SHOW(cuModuleGetFunction(&found, module, "count"));
  SHOW(cuModuleGetFunction(&found, module, nullptr));
  SHOW(cuModuleGetFunction(&found, nullptr, "fill"));
  SHOW(cuModuleGetFunctionCount(&functions, module));
  VALUE(functions);
  SHOW(cuModuleGetGlobal(&variable, &bytes, module, "fill"));
  SHOW(cuModuleGetGlobal(nullptr, nullptr, module, "table"));
  SHOW(cuModuleGetGlobal(&variable, &bytes, module, "table"));
  print_words("table", variable, bytes / 4);
  MUST(cuModuleGetGlobal(&variable, nullptr, module, "both"));
  *reinterpret_cast<unsigned*>(variable) += 1;
  SHOW(cuLaunchKernel(count, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
  MUST(cuModuleGetGlobal(&variable, nullptr, module, "counter"));
  print_words("counter", variable, 1);
  char log[64] = "?";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void* values[] = {log, reinterpret_cast<void*>(sizeof log)};
  SHOW(cuModuleLoadDataEx(&second, compiled(source).c_str(), 2, options, values));
  printf("log '%s', %zu bytes\n", log, size_t(values[1]));
  MUST(cuModuleGetGlobal(&variable, nullptr, second, "counter"));
  print_words("the second module's counter", variable, 1);
  SHOW(cuModuleUnload(second));
  SHOW(cuModuleUnload(nullptr));
}

void functions() {
  load();
  for (const int attribute : {0, 1, 8, 9, 10, 14, 99}) {
    number = -7;
    const CUresult status = cuFuncGetAttribute(&number, CUfunction_attribute(attribute), fill);
    printf("attribute %d: %s, %d\n", attribute, name_of(status), number);
  }
  SHOW(cuFuncGetAttribute(&number, CU_FUNC_ATTRIBUTE_NUM_REGS, nullptr));
  SHOW(cuFuncSetAttribute(fill, CU_FUNC_ATTRIBUTE_NUM_REGS, 8));
  SHOW(cuFuncSetCacheConfig(fill, CU_FUNC_CACHE_PREFER_L1));
  SHOW(cuFuncGetName(&name, count));
  puts(name);
  CUmodule twin;
  CUfunction again;
  const char* its_name;
  MUST(cuModuleLoadData(&twin, compiled(source).c_str()));
  MUST(cuModuleGetFunction(&again, twin, name));
  MUST(cuFuncGetName(&its_name, again));
  VALUE(its_name == name);
  MUST(cuModuleUnload(twin));
  CUmodule found;
  SHOW(cuFuncGetModule(&found, fill));
  VALUE(found == module);
  SHOW(cuFuncGetParamInfo(fill, 2, &offset, &bytes));
  printf("at %zu, %zu bytes\n", offset, bytes);
  SHOW(cuFuncGetParamInfo(fill, 3, &offset, &bytes));
  SHOW(cuOccupancyMaxActiveBlocksPerMultiprocessor(&number, fill, 256, 40000));
  VALUE(number);
  int grid = 0;
  SHOW(cuOccupancyMaxPotentialBlockSize(&grid, &number, fill, nullptr, 0, 0));
  VALUE(number);
  SHOW(cuOccupancyMaxPotentialBlockSize(
      &grid, &number, count, [](int threads) { return size_t(threads) * 100; }, 0, 700));
  VALUE(number);

  SHOW(cuLaunchKernel(fill, 1, 1, 1, 8, 1, 1, 0, nullptr, arguments, nullptr));
  print_words("from pointers", memory, 8);
  struct {
    char step;
    CUdeviceptr to;
    short first;
  } buffer = {3, memory, 0x200};
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &buffer, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes, CU_LAUNCH_PARAM_END};
  for (const size_t size : {18, 24}) {
    bytes = size;
    SHOW(cuLaunchKernel(fill, 1, 1, 1, 8, 1, 1, 0, nullptr, nullptr, extra));
  }
  print_words("from a buffer", memory, 8);
  bytes = 18;
  SHOW(cuLaunchKernel(fill, 1, 1, 1, 8, 1, 1, 0, nullptr, arguments, extra));
  SHOW(cuLaunchKernel(fill, 1, 1, 1, 8, 1, 1, 0, nullptr, nullptr, nullptr));
  SHOW(cuLaunchKernel(nullptr, 1, 1, 1, 8, 1, 1, 0, nullptr, arguments, nullptr));
  SHOW(cuLaunchKernel(fill, 0, 1, 1, 8, 1, 1, 0, nullptr, arguments, nullptr));
  SHOW(cuLaunchKernel(fill, 1, 1, 1, 512, 1, 1, 0, nullptr, arguments, nullptr));
  SHOW(cuLaunchKernel(fill, 1, 1, 1, 8, 1, 1, 60000, nullptr, arguments, nullptr));
  SHOW(cuFuncSetAttribute(fill, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 60000));
  SHOW(cuLaunchKernel(fill, 1, 1, 1, 8, 1, 1, 60000, nullptr, arguments, nullptr));
  SHOW(cuLaunchCooperativeKernel(fill, 1, 1, 1, 8, 1, 1, 0, nullptr, arguments));
  SHOW(cuLaunchCooperativeKernel(fill, 1000000, 1, 1, 8, 1, 1, 0, nullptr, arguments));
  const CUlaunchConfig config = {1, 1, 1, 8, 1, 1, 0, CU_STREAM_PER_THREAD, nullptr, 0};
  step = 4;
  SHOW(cuLaunchKernelEx(&config, fill, arguments, nullptr));
  print_words("with a configuration", memory, 8);
  SHOW(cudaGetLastError());
}

__global__ void built_in(unsigned* to) { *to = 0xabc; }

void libraries() {
  const std::string image = compiled(source);
  CUlibrary library;
  CUkernel kernel;
  MUST(cuInit(0));
  SHOW(cuModuleLoadData(&module, image.c_str()));
  SHOW(cuLibraryLoadData(&library, image.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  SHOW(cuLibraryGetKernel(&kernel, library, "none"));
  SHOW(cuLibraryGetKernel(&kernel, library, "fill"));
  SHOW(cuKernelGetAttribute(&number, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel, 0));
  VALUE(number);
  SHOW(cuKernelGetFunction(&fill, kernel));
  use_primary_context();
  MUST(cuMemAlloc(&memory, 32));
  SHOW(cuKernelGetFunction(&fill, kernel));
  SHOW(cuLibraryGetModule(&module, library));
  SHOW(cuModuleUnload(module));
  SHOW(cuLaunchKernel(CUfunction(kernel), 1, 1, 1, 8, 1, 1, 0, nullptr, arguments, nullptr));
  print_words("by the driver", memory, 8);
  step = 5;
  SHOW(cudaLaunchKernel(static_cast<const void*>(kernel), 1, 8, arguments, 0, nullptr));
  print_words("by the runtime", memory, 8);
  SHOW(cuLibraryGetManaged(&variable, &bytes, library, "counter"));
  SHOW(cuLibraryGetManaged(&variable, &bytes, library, "both"));
  SHOW(cuLibraryGetGlobal(&variable, &bytes, library, "counter"));
  print_words("counter", variable, 1);
  SHOW(cuLibraryUnload(library));

  void* address;
  SHOW(cudaLibraryLoadData(&library, image.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  SHOW(cudaLibraryGetKernel(&kernel, library, "none"));
  SHOW(cudaLibraryGetGlobal(&address, &bytes, library, "table"));
  VALUE(bytes);
  SHOW(cudaLibraryUnload(library));
  SHOW(cudaLibraryLoadFromFile(&library, "/no/such/file", nullptr, nullptr, 0, nullptr, nullptr, 0));
  SHOW(cudaFuncGetName(&name, reinterpret_cast<const void*>(built_in)));
  puts(name);
  SHOW(cudaFuncGetName(&name, &number));
  SHOW(cudaGetKernel(&kernel, built_in));
  SHOW(cudaGetFuncBySymbol(&fill, reinterpret_cast<const void*>(built_in)));
  SHOW(cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments + 1, nullptr));
  print_words("built in", memory, 1);
}

void linking() {
  use_primary_context();
  const std::string caller = compiled(
      "extern __device__ int twice(int); extern \"C\" __global__ void run(int* to) { *to = twice(8); }", {"-rdc=true"});
  const std::string callee = compiled("__device__ int twice(int x) { return 2 * x; }", {"-rdc=true"});
  SHOW(cuModuleLoadData(&module, caller.c_str()));
  for (const bool whole : {false, true}) {
    CUlinkState link;
    void* image;
    MUST(cuLinkCreate(0, nullptr, nullptr, &link));
    SHOW(
        cuLinkAddData(link, CU_JIT_INPUT_PTX, (void*)caller.c_str(), caller.size() + 1, "caller", 0, nullptr, nullptr));
    if (whole)
      MUST(cuLinkAddData(link, CU_JIT_INPUT_PTX, (void*)callee.c_str(), callee.size() + 1, "", 0, nullptr, nullptr));
    SHOW(cuLinkComplete(link, &image, &bytes));
    if (whole) MUST(cuModuleLoadData(&module, image));
    SHOW(cuLinkDestroy(link));
  }
  MUST(cuModuleGetFunction(&fill, module, "run"));
  MUST(cuMemAlloc(&memory, 4));
  MUST(cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments + 1, nullptr));
  print_words("linked", memory, 1);
}

void streams() {
  use_primary_context();
  CUstream stream, second;
  CUevent start, end;
  float time;
  SHOW(cuStreamCreate(&stream, 7));
  SHOW(cuStreamCreateWithPriority(&stream, CU_STREAM_NON_BLOCKING, -100));
  MUST(cudaStreamGetPriority(stream, &number));
  VALUE(number);
  MUST(cuStreamCreate(&second, CU_STREAM_NON_BLOCKING));
  MUST(cuEventCreate(&start, 0));
  MUST(cuEventCreate(&end, 0));
  SHOW(cuEventElapsedTime(&time, start, end));
  MUST(cuMemAlloc(&memory, 16));
  MUST(cuMemsetD32(memory, 0, 4));
  MUST(cuCtxSynchronize());
  SHOW(cuStreamWriteValue32(second, memory + 2, 1, 0));
  SHOW(cuStreamWriteValue64(second, memory + 8, 0x500000006, 0));
  SHOW(cuEventRecord(start, second));
  SHOW(cuStreamWaitEvent(stream, start, 0));
  SHOW(cuStreamWaitValue32(stream, memory + 8, 4, CU_STREAM_WAIT_VALUE_GEQ));
  SHOW(cuLaunchHostFunc(stream, [](void* to) { *static_cast<int*>(to) = 3; }, &number));
  SHOW(cuStreamAddCallback(stream, [](CUstream, CUresult status, void*) { number += 10 + status; }, nullptr, 0));
  SHOW(cuEventRecord(end, stream));
  SHOW(cuEventSynchronize(end));
  VALUE(number);
  print_words("written", memory, 4);
  SHOW(cuEventElapsedTime(&time, start, end));
  SHOW(cuStreamQuery(second));
  SHOW(cuStreamDestroy(nullptr));
  SHOW(cuEventDestroy(nullptr));
  SHOW(cudaStreamDestroy(stream));
}

void entry_points() {
  void* found = &number;
  CUdriverProcAddressQueryResult result;
  const auto ask = [&](const char* call, int version, int flags, void* expected) {
    const CUresult status = cuGetProcAddress(call, &found, version, flags, &result);
    printf("%s in %d: %s, result %d, as expected %d\n", call, version, name_of(status), result, found == expected);
  };
  ask("cuNothing", 13000, 0, nullptr);
  ask("cuMemAlloc_v2", 13000, 0, nullptr);
  ask("cuMemAllocAsync", 11000, 0, nullptr);
  ask("cudaMalloc", 13000, 0, nullptr);
  SHOW(cuGetProcAddress("cuInit", &found, 99000, 0, nullptr));
  SHOW(cuGetProcAddress("cuInit", &found, 13000, 8, nullptr));
  SHOW(cuGetProcAddress("cuInit", &found, 13000, 0, nullptr));
  SHOW(reinterpret_cast<CUresult (*)(unsigned)>(found)(0));
  CUcontext context;
  MUST(cuGetProcAddress("cuCtxCreate", &found, 11000, 0, nullptr));
  SHOW(reinterpret_cast<CUresult (*)(CUcontext*, unsigned, CUdevice)>(found)(&context, 0, 0));
  cudaDriverEntryPointQueryResult status;
  SHOW(cudaGetDriverEntryPointByVersion("cuNothing", &found, 12000, cudaEnableDefault, &status));
  VALUE(status);
  SHOW(cudaGetDriverEntryPointByVersion("cuMemAlloc", &found, 12000, cudaEnableDefault, &status));
  SHOW(reinterpret_cast<CUresult (*)(CUdeviceptr*, size_t)>(found)(&memory, 4));
}

int main() {
  apart("modules", modules);
  apart("functions", functions);
  apart("libraries", libraries);
  apart("linking", linking);
  apart("streams", streams);
  apart("entry points", entry_points);
}
