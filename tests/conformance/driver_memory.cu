// The driver API's memory: allocations, copies, sets, pointers' attributes, pools and mapped address ranges.
// Options: -lcuda -lnvrtc
#include "driver.cuh"

CUdeviceptr memory, other;
size_t bytes;
void* host;

void allocations() {
  use_primary_context();
  SHOW(cuMemAlloc(&memory, 0));
  SHOW(cuMemAlloc(nullptr, 4));
  SHOW(cuMemAlloc(&memory, size_t(1) << 50));
  SHOW(cuMemAllocManaged(&memory, 0, CU_MEM_ATTACH_GLOBAL));
  SHOW(cuMemAllocHost(&host, 0));
  SHOW(cuMemFree(0));
  SHOW(cuMemFreeHost(nullptr));
  SHOW(cuMemAllocPitch(&memory, &bytes, 100, 3, 3));
  SHOW(cuMemAllocPitch(&memory, &bytes, 0, 3, 4));
  SHOW(cuMemAllocPitch(&memory, &bytes, 100, 3, 4));
  VALUE(bytes);
  MUST(cuMemAlloc(&memory, 100));
  SHOW(cuMemGetAddressRange(&other, &bytes, memory + 50));
  VALUE(other == memory && bytes == 100);
  SHOW(cuMemGetAddressRange(&other, &bytes, CUdeviceptr(&bytes)));
  SHOW(cuMemFree(memory + 4));
  SHOW(cudaFree(reinterpret_cast<void*>(memory)));
  SHOW(cuMemFree(memory));
  unsigned flags = 0;
  MUST(cuMemHostAlloc(&host, 64, CU_MEMHOSTALLOC_PORTABLE));
  SHOW(cuMemHostGetFlags(&flags, host));
  VALUE(flags);
  SHOW(cuMemHostGetDevicePointer(&memory, host, 0));
  VALUE(memory == CUdeviceptr(host));
  SHOW(cuMemFreeHost(host));
}

void copies() {
  use_primary_context();
  unsigned words[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  MUST(cuMemAlloc(&memory, 32));
  MUST(cuMemAlloc(&other, 32));
  SHOW(cuMemsetD32(memory, 0x01020304, 8));
  SHOW(cuMemsetD16(memory + 2, 0xaabb, 3));
  SHOW(cuMemsetD8Async(memory + 13, 0xcc, 2, nullptr));
  print_words("set", memory, 8);
  SHOW(cuMemsetD32(memory + 2, 0, 1));
  SHOW(cuMemsetD16(memory + 1, 0, 1));
  SHOW(cuMemsetD32(memory, 0, 9));
  SHOW(cuMemsetD32(0, 0, 0));
  SHOW(cuMemsetD32(CUdeviceptr(words), 0, 1));
  SHOW(cuMemsetD2D32(memory, 16, 0x11223344, 3, 2));
  SHOW(cuMemsetD2D16Async(memory, 8, 0x5566, 1, 4, nullptr));
  print_words("set in rows", memory, 8);
  SHOW(cuMemsetD2D32(memory, 6, 0, 1, 2));
  SHOW(cuMemsetD2D8(memory, 4, 0, 8, 2));
  SHOW(cuMemcpyHtoD(memory, words, 32));
  SHOW(cuMemcpyDtoD(other, memory, 32));
  SHOW(cuMemcpy(other, CUdeviceptr(words + 6), 8));
  print_words("copied", other, 8);
  SHOW(cuMemcpyHtoD(memory, words, 0));
  SHOW(cuMemcpyHtoD(memory + 4, words, 32));
  SHOW(cuMemcpyHtoD(CUdeviceptr(words), words + 4, 4));
  SHOW(cuMemcpyDtoH(nullptr, memory, 4));
  SHOW(cuMemcpyDtoD(other, CUdeviceptr(words), 4));
  CUDA_MEMCPY2D rows = {};
  rows.srcMemoryType = CU_MEMORYTYPE_HOST, rows.srcHost = words, rows.srcPitch = 8, rows.srcXInBytes = 4, rows.srcY = 1;
  rows.dstMemoryType = CU_MEMORYTYPE_DEVICE, rows.dstDevice = other, rows.dstPitch = 12;
  rows.WidthInBytes = 4, rows.Height = 3;
  SHOW(cuMemcpy2D(&rows));
  print_words("rows", other, 8);
  rows.WidthInBytes = 12;
  SHOW(cuMemcpy2D(&rows));
  rows.WidthInBytes = 4, rows.srcMemoryType = CUmemorytype(0);
  SHOW(cuMemcpy2D(&rows));
  CUDA_MEMCPY3D box = {};
  box.srcMemoryType = CU_MEMORYTYPE_UNIFIED, box.srcDevice = memory, box.srcPitch = 8, box.srcHeight = 2, box.srcY = 1;
  box.dstMemoryType = CU_MEMORYTYPE_DEVICE, box.dstDevice = other, box.dstPitch = 8, box.dstHeight = 1, box.dstZ = 1;
  box.WidthInBytes = 8, box.Height = 1, box.Depth = 2;
  SHOW(cuMemcpy3DAsync(&box, nullptr));
  print_words("box", other, 8);
}

void show_pointer(const char* kind, CUdeviceptr start, CUcontext context) {
  const auto show = [&](CUpointer_attribute attribute, unsigned long long value) {
    if (value == start + 8) return printf(" itself");
    if (value == start) return printf(" start");
    if (value == CUdeviceptr(context)) return printf(" context");
    return attribute == CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE && value != 0 ? printf(" pool") : printf(" %llx", value);
  };
  for (const bool several : {false, true}) {
    printf("%s:", kind);
    for (const int number : {1, 2, 3, 4, 6, 8, 9, 11, 12, 13, 16, 17}) {
      auto attribute = CUpointer_attribute(number);
      unsigned long long value = 0;
      void* place = &value;
      const CUresult status = several ? cuPointerGetAttributes(1, &attribute, &place, start + 8)
                                      : cuPointerGetAttribute(place, attribute, start + 8);
      status == CUDA_SUCCESS ? show(attribute, value) : printf(" error-%d", status);
    }
    printf("\n");
  }
}

void pointers() {
  const CUcontext context = use_primary_context();
  MUST(cuMemAlloc(&memory, 100));
  show_pointer("device", memory, context);
  MUST(cuMemAllocManaged(&memory, 100, CU_MEM_ATTACH_GLOBAL));
  show_pointer("managed", memory, context);
  MUST(cuMemAllocHost(&host, 100));
  show_pointer("pinned", CUdeviceptr(host), context);
  MUST(cuMemAllocAsync(&memory, 100, nullptr));
  show_pointer("pooled", memory, context);
  show_pointer("plain", CUdeviceptr(&bytes), context);
}

void pools() {
  use_primary_context();
  CUmemoryPool pool, found;
  CUmemPoolProps properties = {};
  properties.allocType = CU_MEM_ALLOCATION_TYPE_PINNED, properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  SHOW(cuMemPoolCreate(&pool, &properties));
  SHOW(cuMemAllocFromPoolAsync(&memory, 1024, pool, nullptr));
  SHOW(cuMemPoolGetAttribute(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &bytes));
  VALUE(bytes);
  SHOW(cuMemFreeAsync(memory, nullptr));
  SHOW(cuMemAllocAsync(&memory, 0, nullptr));
  SHOW(cuDeviceSetMemPool(0, pool));
  MUST(cudaDeviceGetMemPool(&found, 0));
  VALUE(found == pool);
  SHOW(cuMemPoolDestroy(pool));
  MUST(cuDeviceGetDefaultMemPool(&pool, 0));
  SHOW(cuMemPoolDestroy(pool));
  MUST(cuMemAllocAsync(&memory, 4, nullptr));
  MUST(cuMemsetD32(memory, 5, 1));
  MUST(cuCtxSynchronize());
  MUST(cuDevicePrimaryCtxRelease(0));
  use_primary_context();
  SHOW(cuMemcpyDtoH(&bytes, memory, 4));
}

__global__ void count_up(unsigned* words) { words[threadIdx.x] = threadIdx.x + 1; }

void mapped_ranges() {
  const CUcontext context = use_primary_context();
  CUmemAllocationProp properties = {};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED, properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  size_t page = 0;
  SHOW(cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED));
  VALUE(page);
  CUmemGenericAllocationHandle first, second, found;
  SHOW(cuMemCreate(&first, 4096, &properties, 0));
  SHOW(cuMemCreate(&first, 0, &properties, 0));
  SHOW(cuMemCreate(&first, size_t(1) << 40, &properties, 0));
  SHOW(cuMemCreate(&first, page, &properties, 0));
  SHOW(cuMemCreate(&second, 2 * page, &properties, 0));
  SHOW(cuMemAddressReserve(&memory, 4096, 0, 0, 0));
  SHOW(cuMemAddressReserve(&memory, page, 3, 0, 0));
  SHOW(cuMemAddressReserve(&memory, size_t(1) << 35, 0, 0, 0));
  VALUE(memory % page);
  show_pointer("reserved", memory, context);
  SHOW(cuMemMap(memory + 4096, page, 0, first, 0));
  SHOW(cuMemMap(memory, 2 * page, 0, first, 0));
  SHOW(cuMemMap(memory, page, 0, second, 0));
  SHOW(cuMemUnmap(memory, page));
  SHOW(cuMemMap(memory, page, page, second, 0));
  SHOW(cuMemUnmap(memory, page));
  SHOW(cuMemMap(memory, page, 0, first, 0));
  SHOW(cuMemMap(memory, page, 0, first, 0));
  SHOW(cuMemMap(memory + page, 2 * page, 0, second, 0));
  SHOW(cuMemRelease(second));
  SHOW(cuMemcpyHtoD(memory, &page, 4));
  const CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  unsigned long long flags = 9;
  SHOW(cuMemGetAccess(&flags, &access.location, memory));
  VALUE(flags);
  SHOW(cuMemSetAccess(memory, 4 * page, &access, 1));
  SHOW(cuMemSetAccess(memory, 2 * page, &access, 1));
  SHOW(cuMemSetAccess(memory, 3 * page, &access, 1));
  SHOW(cuMemGetAccess(&flags, &access.location, memory + page));
  VALUE(flags);
  show_pointer("mapped", memory, context);
  SHOW(cuMemGetAddressRange(&other, &bytes, memory + page + 8));
  printf("from %llx, %zx bytes\n", other - memory, bytes);
  count_up<<<1, 4>>>(reinterpret_cast<unsigned*>(memory + page - 8));
  print_words("over the seam", memory + page - 8, 4);
  SHOW(cudaMemset(reinterpret_cast<void*>(memory + page - 2), 0xff, 4));
  SHOW(cuMemsetD8(memory + 3 * page - 2, 0, 4));
  MUST(cuMemMap(memory + 8 * page, page, 0, first, 0));
  MUST(cuMemSetAccess(memory + 8 * page, page, &access, 1));
  print_words("mapped again", memory + 9 * page - 8, 2);
  SHOW(cuMemRetainAllocationHandle(&found, reinterpret_cast<void*>(memory + 8)));
  VALUE(found == first);
  SHOW(cuMemRelease(found));
  SHOW(cuMemAddressFree(memory, size_t(1) << 35));
  SHOW(cuMemUnmap(memory + page, page));
  SHOW(cuMemUnmap(memory, 3 * page));
  SHOW(cuMemUnmap(memory, page));
  SHOW(cuMemsetD8(memory, 0, 4));
  MUST(cudaDeviceReset());
  MUST(cudaFree(nullptr));
  SHOW(cuMemcpyDtoH(&flags, memory + 9 * page - 8, 8));
  VALUE(flags);
  SHOW(cuMemFree(memory + 8 * page));
  SHOW(cuMemUnmap(memory + 8 * page, page));
  SHOW(cuMemRelease(first));
  SHOW(cuMemAddressFree(memory, page));
  SHOW(cuMemAddressFree(memory, size_t(1) << 35));
}

int main() {
  apart("allocations", allocations);
  apart("copies", copies);
  apart("pointers", pointers);
  apart("pools", pools);
  apart("mapped ranges", mapped_ranges);
}
