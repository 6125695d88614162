// The driver's log and its notifications. The CPU lacks them.
#pragma once

#include <lockstep/cpu/runtime_types.h>

// NOLINTBEGIN(modernize-use-using)

typedef struct cudaAsyncCallbackEntry* cudaAsyncCallbackHandle_t;
typedef struct CUlogsCallbackEntry_st* cudaLogsCallbackHandle;
typedef unsigned cudaLogIterator;

typedef enum cudaAsyncNotificationType_enum {
  cudaAsyncNotificationTypeOverBudget = 1,
} cudaAsyncNotificationType;

typedef struct cudaAsyncNotificationInfo {
  cudaAsyncNotificationType type;
  union {
    struct {
      unsigned long long bytesOverBudget;
    } overBudget;
  } info;
} cudaAsyncNotificationInfo_t;

typedef enum CUDAlogLevel_enum {
  cudaLogLevelError = 0,
  cudaLogLevelWarning = 1,
} cudaLogLevel;

typedef void (*cudaAsyncCallback)(cudaAsyncNotificationInfo_t* notification, void* data,
                                  cudaAsyncCallbackHandle_t handle);
typedef void (*cudaLogsCallback_t)(void* data, cudaLogLevel level, char* message, size_t length);

#define LOCKSTEP_FEATURE "the driver's log and notifications"
LOCKSTEP_LACKING_CALL(cudaDeviceRegisterAsyncNotification, int device, cudaAsyncCallback callback, void* data,
                      cudaAsyncCallbackHandle_t* handle);
LOCKSTEP_LACKING_CALL(cudaDeviceUnregisterAsyncNotification, int device, cudaAsyncCallbackHandle_t handle);

LOCKSTEP_LACKING_CALL(cudaLogsRegisterCallback, cudaLogsCallback_t callback, void* data,
                      cudaLogsCallbackHandle* handle);
LOCKSTEP_LACKING_CALL(cudaLogsUnregisterCallback, cudaLogsCallbackHandle handle);
LOCKSTEP_LACKING_CALL(cudaLogsCurrent, cudaLogIterator* position, unsigned flags);
LOCKSTEP_LACKING_CALL(cudaLogsDumpToFile, cudaLogIterator* position, const char* path, unsigned flags);
LOCKSTEP_LACKING_CALL(cudaLogsDumpToMemory, cudaLogIterator* position, char* text, size_t* bytes, unsigned flags);
#undef LOCKSTEP_FEATURE

// NOLINTEND(modernize-use-using)
