// NVTX's heaps and regions, which are the checker's pools and parts. A handle is the address of what it stands for.
#pragma once

#include <lockstep/cpu/api/nvtx.h>
#include <lockstep/pools.h>

// NOLINTBEGIN(modernize-use-using,modernize-use-nullptr,modernize-use-auto)

#define NVTX_EXT_COMPATID_MEM 0x0102
#define NVTX_MEM_HEAP_HANDLE_PROCESS_WIDE ((nvtxMemHeapHandle_t)0)
#define NVTX_MEM_HEAP_HANDLE_NO_TOOL ((nvtxMemHeapHandle_t)(-1))
#define NVTX_MEM_REGION_HANDLE_NO_TOOL ((nvtxMemRegionHandle_t)(-1))

enum { NVTX_MEM_TYPE_UNKNOWN, NVTX_MEM_TYPE_VIRTUAL_ADDRESS };
enum { NVTX_MEM_HEAP_USAGE_UNKNOWN, NVTX_MEM_HEAP_USAGE_TYPE_SUB_ALLOCATOR, NVTX_MEM_HEAP_USAGE_TYPE_LAYOUT };
enum { NVTX_MEM_REGION_REF_TYPE_UNKNOWN, NVTX_MEM_REGION_REF_TYPE_POINTER, NVTX_MEM_REGION_REF_TYPE_HANDLE };

typedef struct lockstep_nvtx_heap* nvtxMemHeapHandle_t;
typedef struct lockstep_nvtx_region* nvtxMemRegionHandle_t;

typedef union {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} lockstep_nvtx_text;

typedef union {
  const void* pointer;
  nvtxMemRegionHandle_t handle;
} nvtxMemRegionRef_t;

typedef struct {
  size_t size;
  const void* ptr;
} nvtxMemVirtualRangeDesc_t;

typedef struct {
  uint16_t extCompatID, structSize;
  uint32_t reserved0, usage, type;
  size_t typeSpecificDescSize;
  const void* typeSpecificDesc;
  uint32_t category, messageType;
  lockstep_nvtx_text message;
} nvtxMemHeapDesc_t;

typedef struct {
  uint16_t extCompatID, structSize;
  uint32_t regionType;
  nvtxMemHeapHandle_t heap;
  size_t regionCount, regionDescElementSize;
  const void* regionDescElements;
  nvtxMemRegionHandle_t* regionHandleElementsOut;
} nvtxMemRegionsRegisterBatch_t;

typedef struct {
  uint16_t extCompatID, structSize;
  uint32_t regionType;
  size_t regionDescCount, regionDescElementSize;
  const void* regionDescElements;
} nvtxMemRegionsResizeBatch_t;

typedef struct {
  uint16_t extCompatID, structSize;
  uint32_t refType;
  size_t refCount, refElementSize;
  const nvtxMemRegionRef_t* refElements;
} nvtxMemRegionsUnregisterBatch_t;

typedef struct {
  uint32_t regionRefType, nameType;
  nvtxMemRegionRef_t region;
  lockstep_nvtx_text name;
  uint32_t category, reserved0;
} nvtxMemRegionNameDesc_t;

typedef struct {
  uint16_t extCompatID, structSize;
  uint32_t reserved0;
  size_t regionCount, regionElementSize;
  const nvtxMemRegionNameDesc_t* regionElements;
  size_t reserved1;
} nvtxMemRegionsNameBatch_t;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"  // In C they must have names.

static __inline__ nvtxMemHeapHandle_t nvtxMemHeapRegister(nvtxDomainHandle_t domain, const nvtxMemHeapDesc_t* heap) {
  const nvtxMemVirtualRangeDesc_t* const range = (const nvtxMemVirtualRangeDesc_t*)heap->typeSpecificDesc;
  if (heap->type != NVTX_MEM_TYPE_VIRTUAL_ADDRESS || heap->usage != NVTX_MEM_HEAP_USAGE_TYPE_SUB_ALLOCATOR)
    return NVTX_MEM_HEAP_HANDLE_NO_TOOL;
  lockstep_add_pool(range->ptr, range->size);
  return (nvtxMemHeapHandle_t)range->ptr;
}

static __inline__ void nvtxMemHeapUnregister(nvtxDomainHandle_t domain, nvtxMemHeapHandle_t heap) {
  lockstep_remove_pool(heap);
}

static __inline__ void nvtxMemHeapReset(nvtxDomainHandle_t domain, nvtxMemHeapHandle_t heap) {
  lockstep_empty_pool(heap);
}

static __inline__ void nvtxMemRegionsRegister(nvtxDomainHandle_t domain, const nvtxMemRegionsRegisterBatch_t* batch) {
  const nvtxMemVirtualRangeDesc_t* const ranges = (const nvtxMemVirtualRangeDesc_t*)batch->regionDescElements;
  for (size_t i = 0; i < batch->regionCount; ++i) {
    lockstep_add_part(ranges[i].ptr, ranges[i].size);
    if (batch->regionHandleElementsOut != NULL)
      batch->regionHandleElementsOut[i] = (nvtxMemRegionHandle_t)ranges[i].ptr;
  }
}

static __inline__ void nvtxMemRegionsResize(nvtxDomainHandle_t domain, const nvtxMemRegionsResizeBatch_t* batch) {
  const nvtxMemVirtualRangeDesc_t* const ranges = (const nvtxMemVirtualRangeDesc_t*)batch->regionDescElements;
  for (size_t i = 0; i < batch->regionDescCount; ++i) lockstep_resize_part(ranges[i].ptr, ranges[i].size);
}

static __inline__ void nvtxMemRegionsUnregister(nvtxDomainHandle_t domain,
                                                const nvtxMemRegionsUnregisterBatch_t* batch) {
  for (size_t i = 0; i < batch->refCount; ++i) lockstep_remove_part(batch->refElements[i].pointer);
}

static __inline__ void nvtxMemRegionsName(nvtxDomainHandle_t domain, const nvtxMemRegionsNameBatch_t* batch) {
  for (size_t i = 0; i < batch->regionCount; ++i) {
    const nvtxMemRegionNameDesc_t* const each = &batch->regionElements[i];
    if (each->nameType == NVTX_MESSAGE_TYPE_ASCII) lockstep_name_memory(each->region.pointer, each->name.ascii);
  }
}

#pragma GCC diagnostic pop

// NOLINTEND(modernize-use-using,modernize-use-nullptr,modernize-use-auto)
