// Managed memory. Nothing migrates: advice and prefetches are checked, and remembered for the range queries.
#pragma once

#include <lockstep/cpu/runtime_types.h>

#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly = 2,
  cudaMemAdviseSetPreferredLocation = 3,
  cudaMemAdviseUnsetPreferredLocation = 4,
  cudaMemAdviseSetAccessedBy = 5,
  cudaMemAdviseUnsetAccessedBy = 6,
};

enum cudaMemRangeAttribute {
  cudaMemRangeAttributeReadMostly = 1,
  cudaMemRangeAttributePreferredLocation = 2,
  cudaMemRangeAttributeAccessedBy = 3,
  cudaMemRangeAttributeLastPrefetchLocation = 4,
  cudaMemRangeAttributePreferredLocationType = 5,
  cudaMemRangeAttributePreferredLocationId = 6,
  cudaMemRangeAttributeLastPrefetchLocationType = 7,
  cudaMemRangeAttributeLastPrefetchLocationId = 8,
};

LOCKSTEP_CALL(cudaMallocManaged, void** memory, size_t bytes, unsigned flags LOCKSTEP_OR(cudaMemAttachGlobal));
LOCKSTEP_CALL_PTSZ(cudaStreamAttachMemAsync, cudaStream_t stream, void* memory, size_t bytes LOCKSTEP_OR(0),
                   unsigned flags LOCKSTEP_OR(cudaMemAttachSingle));
LOCKSTEP_CALL_PTSZ(cudaMemPrefetchAsync, const void* memory, size_t bytes, struct cudaMemLocation location,
                   unsigned flags, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL(cudaMemAdvise, const void* memory, size_t bytes, enum cudaMemoryAdvise advice,
              struct cudaMemLocation location);
LOCKSTEP_CALL(cudaMemRangeGetAttribute, void* data, size_t data_bytes, enum cudaMemRangeAttribute attribute,
              const void* memory, size_t bytes);
LOCKSTEP_CALL(cudaMemRangeGetAttributes, void** data, size_t* data_bytes, enum cudaMemRangeAttribute* attributes,
              size_t count, const void* memory, size_t bytes);

#define LOCKSTEP_FEATURE "batches of 3D copies, prefetches and discards"
LOCKSTEP_LACKING_CALL_PTSZ(cudaMemPrefetchBatchAsync, void** memory, size_t* bytes, size_t count,
                           struct cudaMemLocation* locations, size_t* location_starts, size_t location_count,
                           unsigned long long flags, cudaStream_t stream);
LOCKSTEP_LACKING_CALL_PTSZ(cudaMemDiscardBatchAsync, void** memory, size_t* bytes, size_t count,
                           unsigned long long flags, cudaStream_t stream);
LOCKSTEP_LACKING_CALL_PTSZ(cudaMemDiscardAndPrefetchBatchAsync, void** memory, size_t* bytes, size_t count,
                           struct cudaMemLocation* locations, size_t* location_starts, size_t location_count,
                           unsigned long long flags, cudaStream_t stream);
#undef LOCKSTEP_FEATURE
