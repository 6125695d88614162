// Streams.
#pragma once

#include <lockstep/cpu/api/launch_attributes.h>

// NOLINTBEGIN(modernize-use-using)

#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

#define cudaStreamAttrID cudaLaunchAttributeID
#define cudaStreamAttrValue cudaLaunchAttributeValue
#define cudaStreamAttributeAccessPolicyWindow cudaLaunchAttributeAccessPolicyWindow
#define cudaStreamAttributeSynchronizationPolicy cudaLaunchAttributeSynchronizationPolicy
#define cudaStreamAttributeMemSyncDomainMap cudaLaunchAttributeMemSyncDomainMap
#define cudaStreamAttributeMemSyncDomain cudaLaunchAttributeMemSyncDomain
#define cudaStreamAttributePriority cudaLaunchAttributePriority

enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone = 0,
  cudaStreamCaptureStatusActive = 1,
  cudaStreamCaptureStatusInvalidated = 2,
};

typedef void (*cudaHostFn_t)(void* data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void* data);

LOCKSTEP_CALL(cudaStreamCreate, cudaStream_t* stream);
LOCKSTEP_CALL(cudaStreamCreateWithFlags, cudaStream_t* stream, unsigned flags);
LOCKSTEP_CALL(cudaStreamCreateWithPriority, cudaStream_t* stream, unsigned flags, int priority);
LOCKSTEP_CALL(cudaStreamDestroy, cudaStream_t stream);
LOCKSTEP_CALL_PTSZ(cudaStreamSynchronize, cudaStream_t stream);
LOCKSTEP_CALL_PTSZ(cudaStreamQuery, cudaStream_t stream);

LOCKSTEP_CALL(cudaDeviceGetStreamPriorityRange, int* least, int* greatest);
LOCKSTEP_CALL_PTSZ(cudaStreamGetPriority, cudaStream_t stream, int* priority);
LOCKSTEP_CALL_PTSZ(cudaStreamGetFlags, cudaStream_t stream, unsigned* flags);
LOCKSTEP_CALL_PTSZ(cudaStreamGetId, cudaStream_t stream, unsigned long long* id);
LOCKSTEP_CALL_PTSZ(cudaStreamGetDevice, cudaStream_t stream, int* device);
LOCKSTEP_CALL_PTSZ(cudaStreamGetAttribute, cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue* value);
LOCKSTEP_CALL_PTSZ(cudaStreamSetAttribute, cudaStream_t stream, cudaStreamAttrID attribute,
                   const cudaStreamAttrValue* value);
LOCKSTEP_CALL_PTSZ(cudaStreamCopyAttributes, cudaStream_t to, cudaStream_t from);

LOCKSTEP_CALL_PTSZ(cudaStreamIsCapturing, cudaStream_t stream, enum cudaStreamCaptureStatus* status);

LOCKSTEP_CALL_PTSZ(cudaLaunchHostFunc, cudaStream_t stream, cudaHostFn_t function, void* data);
LOCKSTEP_CALL_PTSZ(cudaStreamAddCallback, cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                   unsigned flags);

// NOLINTEND(modernize-use-using)
