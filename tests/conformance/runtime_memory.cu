// The runtime's calls on memory: what they do, and what they refuse.
#include <cstdint>
#include <numeric>

#include "report.cuh"

constexpr cudaMemcpyKind to_device = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind to_host = cudaMemcpyDeviceToHost;
constexpr size_t impossible = size_t{1} << 46;

__device__ int variable[4] = {1, 2, 3, 4};

size_t misalignment(const void* pointer) { return reinterpret_cast<size_t>(pointer) % 256; }

void describe(const char* name, const void* pointer) {
  cudaPointerAttributes found;
  MUST(cudaPointerGetAttributes(&found, pointer));
  printf("%s: type %d, device %d, same on the device %d, on the host %d\n", name, found.type, found.device,
         found.devicePointer == pointer, found.hostPointer == pointer);
}

void plain() {
  char host[4096] = {};
  char* p = host;
  SHOW(cudaMalloc(&p, 0));
  VALUE(p == nullptr);
  SHOW(cudaMalloc(&p, impossible));
  SHOW(cudaMalloc(&p, SIZE_MAX));
  SHOW(cudaMalloc(nullptr, 1));
  SHOW(cudaMalloc(&p, 1024));
  VALUE(misalignment(p));
  describe("device", p + 1023);
  describe("stack", host);
  describe("null", nullptr);
  SHOW(cudaMemcpy(p, host, 1025, to_device));
  SHOW(cudaMemcpy(host, p + 1000, 25, to_host));
  SHOW(cudaMemcpy(host, p + 1000, 24, cudaMemcpyDefault));
  SHOW(cudaMemcpy(nullptr, host, 1, to_device));
  SHOW(cudaMemcpy(p, nullptr, 1, to_device));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, to_device));
  SHOW(cudaMemcpy(p, host, 1, static_cast<cudaMemcpyKind>(7)));
  SHOW(cudaMemcpy(p, host, 0, static_cast<cudaMemcpyKind>(7)));
  SHOW(cudaMemcpy(host, p, 8, to_device));
  SHOW(cudaMemcpy(p, host, 8, to_host));
  SHOW(cudaMemcpy(p, p + 8, 8, to_device));
  SHOW(cudaMemcpy(p, p + 8, 8, to_host));
  SHOW(cudaMemcpy(p, host, 8, cudaMemcpyHostToHost));
  SHOW(cudaMemcpyPeer(p, 0, p + 8, 0, 8));
  SHOW(cudaMemcpyPeer(p, 99, p + 8, 0, 8));
  SHOW(cudaMemset(p, 0, 1025));
  SHOW(cudaMemset(nullptr, 0, 1));
  SHOW(cudaMemset(nullptr, 0, 0));
  SHOW(cudaFree(p + 256));
  SHOW(cudaFree(host));
  SHOW(cudaFreeHost(p));
  SHOW(cudaFree(p));
  SHOW(cudaFree(p));
  SHOW(cudaFree(nullptr));
  describe("freed", p);
  size_t free_bytes = 0, total_bytes = 0;
  SHOW(cudaMemGetInfo(&free_bytes, &total_bytes));
  VALUE(0 < free_bytes && free_bytes <= total_bytes);
  SHOW(cudaMalloc(&p, total_bytes + 1));
}

void pinned() {
  char *p = nullptr, *mapped = nullptr;
  unsigned flags = 0;
  SHOW(cudaMallocHost(&p, 0));
  SHOW(cudaHostAlloc(&p, 64, 64));
  SHOW(cudaHostAlloc(&p, 1024, cudaHostAllocPortable));
  VALUE(misalignment(p));
  describe("pinned", p);
  SHOW(cudaHostGetFlags(&flags, p));
  VALUE(flags);
  SHOW(cudaHostGetDevicePointer(&mapped, p + 5, 0));
  VALUE(mapped - p);
  SHOW(cudaHostGetDevicePointer(&mapped, p, 1));
  SHOW(cudaMemset(p, 1, 1024));
  SHOW(cudaHostRegister(p, 1024, 0));
  SHOW(cudaHostUnregister(p));
  SHOW(cudaFree(p));
  SHOW(cudaFreeHost(p));
  SHOW(cudaFreeHost(nullptr));

  char* const own = static_cast<char*>(aligned_alloc(4096, 16384));
  SHOW(cudaHostGetDevicePointer(&mapped, own, 0));
  SHOW(cudaHostGetFlags(&flags, own));
  SHOW(cudaHostUnregister(own));
  SHOW(cudaHostRegister(own, 0, 0));
  SHOW(cudaHostRegister(nullptr, 4096, 0));
  SHOW(cudaHostRegister(own, 4096, 64));
  SHOW(cudaHostRegister(own + 4096, 8192, cudaHostRegisterMapped));
  SHOW(cudaHostRegister(own + 4096, 8192, 0));
  SHOW(cudaHostRegister(own, 8192, 0));
  describe("registered", own + 5000);
  SHOW(cudaHostGetDevicePointer(&mapped, own + 4096, 0));
  SHOW(cudaFreeHost(own + 4096));
  SHOW(cudaHostUnregister(own + 8192));
  SHOW(cudaHostUnregister(own + 4096));
  free(own);
}

void pitched() {
  unsigned char host[1024];
  std::iota(host, host + sizeof host, 0);
  const results<unsigned char> flat(1024);
  char* p = nullptr;
  size_t pitch = 1;
  SHOW(cudaMallocPitch(&p, &pitch, 0, 4));
  VALUE(pitch);
  SHOW(cudaMallocPitch(&p, &pitch, 1 << 30, 1 << 30));
  SHOW(cudaMallocPitch(&p, &pitch, 513, 4));
  VALUE(pitch);
  SHOW(cudaMemset2D(p, pitch, 0x1ab, 513, 4));
  SHOW(cudaMemcpy2D(p + 3, pitch, host, 20, 10, 3, to_device));
  SHOW(cudaMemcpy2D(flat.data(), 16, p, pitch, 16, 4, cudaMemcpyDeviceToDevice));
  flat.print_hash("rows");
  SHOW(cudaMemcpy2D(p, pitch, host, 9, 10, 3, to_device));
  SHOW(cudaMemcpy2D(p, pitch, host, 9, 10, 1, to_device));
  SHOW(cudaMemcpy2D(p, pitch, host, 10, 10, 5, to_device));
  SHOW(cudaMemcpy2D(p, pitch, host, 10, 10, 0, to_device));
  SHOW(cudaMemset2D(p, 8, 0, 9, 2));
  SHOW(cudaMemset2D(p, 8, 0, 9, 1));
  SHOW(cudaMemset2D(p, pitch, 0, 9, 5));
  MUST(cudaFree(p));

  cudaPitchedPtr box;
  SHOW(cudaMalloc3D(&box, make_cudaExtent(10, 6, 5)));
  printf("pitch %zu, %zu x %zu\n", box.pitch, box.xsize, box.ysize);
  SHOW(cudaMemset3D(box, 9, make_cudaExtent(10, 6, 5)));
  SHOW(cudaMemset3D(box, 7, make_cudaExtent(2, 3, 4)));
  SHOW(cudaMemset3D(box, 7, make_cudaExtent(2, 6, 6)));
  cudaMemcpy3DParms in = {};
  in.srcPtr = make_cudaPitchedPtr(host, 8, 8, 7);
  in.srcPos = make_cudaPos(1, 2, 3);
  in.dstPtr = box;
  in.dstPos = make_cudaPos(4, 1, 2);
  in.extent = make_cudaExtent(5, 4, 3);
  in.kind = to_device;
  SHOW(cudaMemcpy3D(&in));
  const cudaMemcpy3DParms out = {nullptr,          {}, box, nullptr, {}, {flat.data(), 10, 10, 6}, {10, 6, 5},
                                 cudaMemcpyDefault};
  SHOW(cudaMemcpy3DAsync(&out));
  flat.print_hash("layers");
  SHOW((in.extent = make_cudaExtent(5, 4, 4), cudaMemcpy3D(&in)));
  SHOW((in.extent = make_cudaExtent(9, 4, 3), cudaMemcpy3D(&in)));
  SHOW((in.extent = make_cudaExtent(8, 4, 3), cudaMemcpy3D(&in)));
  SHOW((in.extent = make_cudaExtent(5, 6, 3), cudaMemcpy3D(&in)));
  SHOW((in.extent = make_cudaExtent(5, 8, 2), cudaMemcpy3D(&in)));
  MUST(cudaFree(box.ptr));
}

void batches() {
  const results<char> out(6);
  const char text[] = "abcdef";
  char* const to[] = {out.data(), out.data() + 4};
  const char* const from[] = {text + 3, text};
  const size_t bytes[] = {3, 2};
  cudaMemcpyAttributes attributes = {};
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
  SHOW(cudaMemcpyBatchAsync(to, from, bytes, 2, attributes, nullptr));
  SHOW(cudaMemcpyBatchAsync(to, from, bytes, 2, attributes, cudaStreamPerThread));
  MUST(cudaDeviceSynchronize());
  out.print("batch");
}

void symbols() {
  int host[8] = {};
  void* address = nullptr;
  size_t bytes = 0;
  SHOW(cudaGetSymbolSize(&bytes, variable));
  VALUE(bytes);
  SHOW(cudaGetSymbolAddress(&address, variable));
  describe("variable", address);
  SHOW(cudaMemset(address, 0, 4));
  SHOW(cudaFree(address));
  SHOW(cudaMemcpyFromSymbolAsync(host, static_cast<const void*>(variable), 16, 0, to_host));
  SHOW(cudaDeviceSynchronize());
  VALUE(host[0] + 10 * host[3]);
  SHOW(cudaMemcpyToSymbol(variable, host, 17));
  SHOW(cudaMemcpyToSymbol(variable, host, 8, 12));
  SHOW(cudaMemcpyFromSymbol(host, variable, 8, SIZE_MAX));
  SHOW(cudaMemcpyToSymbol(variable, host, 4, 0, to_host));
  SHOW(cudaMemcpyFromSymbol(host, variable, 4, 0, to_device));
  SHOW(cudaMemcpyToSymbol(&variable, host, 4));
  SHOW(cudaMemcpyToSymbol(host, host, 4));
  SHOW(cudaMemcpyToSymbol(host, host, 0));
  SHOW(cudaMemcpyToSymbol("variable", host, 4));
  SHOW(cudaGetSymbolAddress(&address, host));
}

int range_attribute(const void* memory, size_t bytes, cudaMemRangeAttribute attribute) {
  int value = 99;
  MUST(cudaMemRangeGetAttribute(&value, sizeof value, attribute, memory, bytes));
  return value;
}

void managed() {
  constexpr size_t half = 1 << 16;
  const cudaMemLocation device = {cudaMemLocationTypeDevice, 0}, host = {cudaMemLocationTypeHost, 0};
  const results<char> unmanaged(half);
  char* p = nullptr;
  SHOW(cudaMallocManaged(&p, 0));
  SHOW(cudaMallocManaged(&p, 16, 0));
  SHOW(cudaMallocManaged(&p, 2 * half));
  VALUE(misalignment(p));
  describe("managed", p);
  VALUE(range_attribute(p, half, cudaMemRangeAttributeLastPrefetchLocation));
  SHOW(cudaMemPrefetchAsync(p, half, device, 0));
  SHOW(cudaMemPrefetchAsync(p + half, half, host, 0));
  SHOW(cudaMemPrefetchAsync(p, 0, device, 0));
  SHOW(cudaMemPrefetchAsync(p, half, device, 1));
  SHOW(cudaMemPrefetchAsync(p, half, {cudaMemLocationTypeDevice, 99}, 0));
  SHOW(cudaMemPrefetchAsync(unmanaged.data(), half, device, 0));
  SHOW(cudaMemAdvise(p, half, cudaMemAdviseSetReadMostly, device));
  SHOW(cudaMemAdvise(p, 2 * half, cudaMemAdviseSetPreferredLocation, host));
  SHOW(cudaMemAdvise(p, half, cudaMemAdviseSetAccessedBy, device));
  SHOW(cudaMemAdvise(p, half, cudaMemAdviseSetAccessedBy, {cudaMemLocationTypeDevice, 99}));
  SHOW(cudaMemAdvise(unmanaged.data(), half, cudaMemAdviseSetReadMostly, device));
  MUST(cudaDeviceSynchronize());
  for (int attribute = 1; attribute <= 8; ++attribute) {
    const auto which = static_cast<cudaMemRangeAttribute>(attribute);
    printf("range attribute %d: %d, %d, both %d\n", attribute, range_attribute(p, half, which),
           range_attribute(p + half, half, which), range_attribute(p, 2 * half, which));
  }
  SHOW(cudaStreamAttachMemAsync(nullptr, p));
  SHOW(cudaStreamAttachMemAsync(nullptr, p, 0, cudaMemAttachHost));
  SHOW(cudaStreamAttachMemAsync(cudaStreamPerThread, p));
  SHOW(cudaStreamAttachMemAsync(cudaStreamPerThread, unmanaged.data()));
  SHOW(cudaFreeHost(p));
  SHOW(cudaFreeAsync(p, nullptr));
  SHOW(cudaFree(p));
}

uint64_t pool_attribute(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  uint64_t value = 0;
  MUST(cudaMemPoolGetAttribute(pool, attribute, &value));
  return value;
}

void pools() {
  cudaMemPool_t first = nullptr, pool = nullptr, current = nullptr;
  char *p = nullptr, *q = nullptr;
  uint64_t bytes = 1 << 20;
  SHOW(cudaDeviceGetDefaultMemPool(&first, 99));
  SHOW(cudaDeviceGetDefaultMemPool(&first, 0));
  SHOW(cudaMemPoolDestroy(first));
  SHOW(cudaMemPoolSetAttribute(first, cudaMemPoolAttrReleaseThreshold, &bytes));
  VALUE(pool_attribute(first, cudaMemPoolAttrReleaseThreshold));
  VALUE(pool_attribute(first, cudaMemPoolReuseAllowOpportunistic));
  SHOW(cudaMallocAsync(&p, 0, nullptr));
  SHOW(cudaMallocAsync(&p, impossible, nullptr));
  SHOW(cudaMallocAsync(&p, 4096, nullptr));
  SHOW(cudaMallocAsync(&q, 1024, nullptr));
  VALUE(misalignment(q));
  describe("stream-ordered", p);
  SHOW(cudaFreeAsync(p, nullptr));
  SHOW(cudaDeviceSynchronize());
  VALUE(pool_attribute(first, cudaMemPoolAttrUsedMemCurrent));
  VALUE(pool_attribute(first, cudaMemPoolAttrUsedMemHigh));
  SHOW(cudaMemPoolSetAttribute(first, cudaMemPoolAttrUsedMemHigh, &bytes));
  SHOW(cudaMemPoolSetAttribute(first, cudaMemPoolAttrUsedMemCurrent, &bytes));
  SHOW(cudaFree(q));
  SHOW(cudaMemPoolTrimTo(first, 0));
  MUST(cudaMalloc(&p, 16));
  SHOW(cudaFreeAsync(p, nullptr));
  SHOW(cudaFreeAsync(nullptr, nullptr));
  SHOW(cudaFreeAsync(&bytes, nullptr));

  cudaMemPoolProps properties = {};
  SHOW(cudaMemPoolCreate(&pool, &properties));
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, 0};
  properties.maxSize = 64 << 20;
  SHOW(cudaMemPoolCreate(&pool, &properties));
  SHOW(cudaMallocFromPoolAsync(&p, 128 << 20, pool, nullptr));
  cudaMemAccessDesc access = {properties.location, cudaMemAccessFlagsProtNone};
  SHOW(cudaMemPoolSetAccess(pool, &access, 1));
  SHOW(cudaMemPoolGetAccess(&access.flags, pool, &access.location));
  SHOW(cudaMemPoolSetAccess(pool, &access, 1));
  SHOW(cudaDeviceSetMemPool(0, pool));
  SHOW(cudaMallocAsync(&p, 2048, nullptr));
  VALUE(pool_attribute(pool, cudaMemPoolAttrUsedMemCurrent));
  SHOW(cudaMemPoolDestroy(pool));
  SHOW(cudaFreeAsync(p, nullptr));
  SHOW(cudaDeviceGetMemPool(&current, 0));
  VALUE(current == first);
}

int main() {
  plain();
  pinned();
  pitched();
  batches();
  symbols();
  managed();
  pools();
}
