// Events.
#pragma once

#include <lockstep/cpu/runtime_types.h>

#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventInterprocess 4
#define cudaEventRecordDefault 0
#define cudaEventRecordExternal 1
#define cudaEventWaitDefault 0
#define cudaEventWaitExternal 1

LOCKSTEP_CALL(cudaEventCreate, cudaEvent_t* event);
LOCKSTEP_CALL(cudaEventCreateWithFlags, cudaEvent_t* event, unsigned flags);
LOCKSTEP_CALL(cudaEventDestroy, cudaEvent_t event);
LOCKSTEP_CALL_PTSZ(cudaEventRecord, cudaEvent_t event, cudaStream_t stream LOCKSTEP_OR(nullptr));
LOCKSTEP_CALL_PTSZ(cudaEventRecordWithFlags, cudaEvent_t event, cudaStream_t stream LOCKSTEP_OR(nullptr),
                   unsigned flags LOCKSTEP_OR(0));
LOCKSTEP_CALL(cudaEventQuery, cudaEvent_t event);
LOCKSTEP_CALL(cudaEventSynchronize, cudaEvent_t event);
LOCKSTEP_CALL(cudaEventElapsedTime, float* milliseconds, cudaEvent_t start, cudaEvent_t end);
LOCKSTEP_CALL_PTSZ(cudaStreamWaitEvent, cudaStream_t stream, cudaEvent_t event, unsigned flags LOCKSTEP_OR(0));
