// Memory, pools and events that two processes share; and graphs through the driver.
// Options: -lcuda
#include <sys/socket.h>

#include "driver.cuh"

__global__ void add(int* values, int step) { values[threadIdx.x] += step * threadIdx.x; }

void show(const char* name, const void* values) {
  int some[4];
  MUST(cudaMemcpy(some, values, sizeof some, cudaMemcpyDeviceToHost));
  printf("%s: %d %d\n", name, some[1], some[3]);
}

struct handles {
  cudaIpcMemHandle_t memory;
  cudaIpcEventHandle_t event;
  cudaMemPoolPtrExportData pooled;
};

/// Sends or receives them, with two descriptors.
void pass(int socket, handles& all, int (&descriptors)[2], bool sends) {
  iovec data{&all, sizeof all};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof descriptors)] = {};
  msghdr message{nullptr, 0, &data, 1, control, sizeof control, 0};
  cmsghdr* const rights = CMSG_FIRSTHDR(&message);
  *rights = {CMSG_LEN(sizeof descriptors), SOL_SOCKET, SCM_RIGHTS};
  memcpy(CMSG_DATA(rights), descriptors, sizeof descriptors);
  if ((sends ? sendmsg(socket, &message, 0) : recvmsg(socket, &message, MSG_WAITALL)) != sizeof all) exit(1);
  memcpy(descriptors, CMSG_DATA(rights), sizeof descriptors);
}

constexpr size_t mapped_bytes = 2 << 20;
constexpr auto by_descriptor = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

int* mapped(CUmemGenericAllocationHandle memory) {
  CUdeviceptr start = 0;
  const CUmemAccessDesc access{{CU_MEM_LOCATION_TYPE_DEVICE, 0}, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  MUST(cuMemAddressReserve(&start, mapped_bytes, 0, 0, 0));
  MUST(cuMemMap(start, mapped_bytes, 0, memory, 0));
  MUST(cuMemSetAccess(start, mapped_bytes, &access, 1));
  return reinterpret_cast<int*>(start);
}

void borrow(int socket) {
  handles all;
  int descriptors[2] = {};
  pass(socket, all, descriptors, false);
  use_primary_context();
  void *plain = nullptr, *pooled = nullptr;
  cudaEvent_t event = nullptr;
  cudaMemPool_t pool = nullptr;
  CUmemGenericAllocationHandle physical = 0;
  SHOW(cudaIpcOpenMemHandle(&plain, all.memory, cudaIpcMemLazyEnablePeerAccess));
  SHOW(cudaIpcOpenEventHandle(&event, all.event));
  SHOW(cudaMemPoolImportFromShareableHandle(&pool, reinterpret_cast<void*>(intptr_t{descriptors[0]}),
                                            cudaMemHandleTypePosixFileDescriptor, 0));
  SHOW(cudaMemPoolImportPointer(&pooled, pool, &all.pooled));
  SHOW(cuMemImportFromShareableHandle(&physical, reinterpret_cast<void*>(intptr_t{descriptors[1]}), by_descriptor));
  SHOW(cudaStreamWaitEvent(nullptr, event));
  for (void* each : {plain, pooled, static_cast<void*>(mapped(physical))}) add<<<1, 4>>>(static_cast<int*>(each), 100);
  SHOW(cudaEventRecord(event));
  SHOW(cudaEventSynchronize(event));
  SHOW(cudaIpcCloseMemHandle(plain));
  SHOW(cudaFree(pooled));
}

void share() {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0) exit(1);
  if (fork() == 0) return close(sockets[0]), borrow(sockets[1]);
  use_primary_context();
  const results<int> before(4), plain(4), after(4);
  cudaEvent_t event = nullptr;
  cudaMemPool_t pool = nullptr;
  int* pooled = nullptr;
  CUmemGenericAllocationHandle physical = 0;
  const cudaMemPoolProps of_pool{
      cudaMemAllocationTypePinned, cudaMemHandleTypePosixFileDescriptor, {cudaMemLocationTypeDevice, 0}};
  const CUmemAllocationProp of_memory{CU_MEM_ALLOCATION_TYPE_PINNED, by_descriptor, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
  MUST(cudaEventCreate(&event, cudaEventDisableTiming | cudaEventInterprocess));
  MUST(cudaMemPoolCreate(&pool, &of_pool));
  MUST(cudaMallocFromPoolAsync(&pooled, 16, pool, nullptr));
  MUST(cuMemCreate(&physical, mapped_bytes, &of_memory, 0));
  int* const all_three[] = {plain.data(), pooled, mapped(physical)};
  for (int* each : all_three) MUST(cudaMemset(each, 0, 16)), add<<<1, 4>>>(each, 1);

  handles all;
  int descriptors[2] = {};
  void* own = nullptr;
  SHOW(cudaIpcGetMemHandle(&all.memory, &own));
  SHOW(cudaIpcGetMemHandle(&all.memory, plain.data()));
  SHOW(cudaIpcOpenMemHandle(&own, all.memory, cudaIpcMemLazyEnablePeerAccess));
  SHOW(cudaIpcGetEventHandle(&all.event, event));
  SHOW(cudaMemPoolExportToShareableHandle(&descriptors[0], pool, cudaMemHandleTypePosixFileDescriptor, 0));
  SHOW(cudaMemPoolExportPointer(&all.pooled, pooled));
  SHOW(cuMemExportToShareableHandle(&descriptors[1], physical, by_descriptor, 0));
  for (int* each : all_three) add<<<1, 4>>>(each, 10);
  MUST(cudaEventRecord(event));
  fflush(stdout);
  pass(sockets[0], all, descriptors, true);
  int status = 0;
  wait(&status);
  VALUE(status);
  for (const int* each : all_three) show("shared", each);
  show("beside it", after.data());
}

void graphs() {
  const CUcontext context = use_primary_context();
  const results<int> values(4), copy(4);
  CUfunction function = nullptr;
  MUST(cudaGetFuncBySymbol(&function, reinterpret_cast<void*>(add)));
  CUgraph graph = nullptr;
  CUgraphNode set = nullptr, kernel = nullptr, copier = nullptr;
  SHOW(cuGraphCreate(&graph, 0));
  const auto start = reinterpret_cast<CUdeviceptr>(values.data());
  const CUDA_MEMSET_NODE_PARAMS sevens{start, 0, 7, 4, 4, 1};
  SHOW(cuGraphAddMemsetNode(&set, graph, nullptr, 0, &sevens, context));
  int* target = values.data();
  int step = 2;
  void* arguments[] = {&target, &step};
  CUDA_KERNEL_NODE_PARAMS launch{function, 1, 1, 1, 4, 1, 1, 0, arguments};
  SHOW(cuGraphAddKernelNode(&kernel, graph, &set, 1, &launch));
  CUDA_MEMCPY3D box{};
  box.srcMemoryType = box.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  box.srcDevice = start, box.dstDevice = reinterpret_cast<CUdeviceptr>(copy.data());
  box.WidthInBytes = 16, box.Height = box.Depth = 1;
  SHOW(cuGraphAddMemcpyNode(&copier, graph, &kernel, 1, &box, context));
  SHOW(cuGraphMemcpyNodeGetParams(copier, &box));
  SHOW(cuGraphKernelNodeGetParams(kernel, &launch));
  VALUE(box.WidthInBytes * 10 + launch.blockDimX);
  CUgraphExec executable = nullptr;
  SHOW(cuGraphInstantiate(&executable, graph, 0));
  SHOW(cuGraphLaunch(executable, nullptr));
  show("launched", copy.data());
  step = 50, launch = {function, 1, 1, 1, 4, 1, 1, 0, arguments};
  SHOW(cuGraphExecKernelNodeSetParams(executable, kernel, &launch));
  SHOW(cuGraphLaunch(executable, nullptr));
  show("updated", copy.data());

  CUstream stream = nullptr;
  MUST(cuStreamCreate(&stream, 0));
  SHOW(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  SHOW(cuLaunchKernel(function, 1, 1, 1, 4, 1, 1, 0, stream, arguments, nullptr));
  SHOW(cuStreamEndCapture(stream, &graph));
  SHOW(cuGraphInstantiate(&executable, graph, 0));
  SHOW(cuGraphLaunch(executable, stream));
  show("captured", values.data());
  SHOW(cuGraphDestroy(graph));
}

int main() {
  apart("two processes", share);
  apart("graphs", graphs);
}
