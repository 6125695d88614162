// NVTX's annotations. As when no profiler is attached, they do nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(modernize-use-using,modernize-use-nullptr)

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT,
} nvtxPayloadType_t;

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  union {
    const char* ascii;
    const wchar_t* unicode;
    nvtxStringHandle_t registered;
  } message;
} nvtxEventAttributes_t;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"  // In C they must have names.

/// Defines the forms of `name` for narrow and for wide text.
#define LOCKSTEP_NVTX_TEXT(Result, name, result, ...)                               \
  static __inline__ Result name##A(__VA_ARGS__ const char* text) { return result; } \
  static __inline__ Result name##W(__VA_ARGS__ const wchar_t* text) { return result; }

LOCKSTEP_NVTX_TEXT(void, nvtxMark, , )
LOCKSTEP_NVTX_TEXT(int, nvtxRangePush, NVTX_NO_PUSH_POP_TRACKING, )
LOCKSTEP_NVTX_TEXT(nvtxRangeId_t, nvtxRangeStart, 0, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCategory, , uint32_t category, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameOsThread, , uint32_t thread, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCudaDevice, , int device, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCudaStream, , const void* stream, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCudaEvent, , const void* event, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCuDevice, , int device, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCuContext, , const void* context, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCuStream, , const void* stream, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCuEvent, , const void* event, )
LOCKSTEP_NVTX_TEXT(nvtxDomainHandle_t, nvtxDomainCreate, NULL, )
LOCKSTEP_NVTX_TEXT(nvtxStringHandle_t, nvtxDomainRegisterString, NULL, nvtxDomainHandle_t domain, )
LOCKSTEP_NVTX_TEXT(void, nvtxDomainNameCategory, , nvtxDomainHandle_t domain, uint32_t category, )
#undef LOCKSTEP_NVTX_TEXT

static __inline__ void nvtxInitialize(const void* reserved) {}
static __inline__ void nvtxMarkEx(const nvtxEventAttributes_t* attributes) {}
static __inline__ int nvtxRangePushEx(const nvtxEventAttributes_t* attributes) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t* attributes) { return 0; }
static __inline__ void nvtxRangeEnd(nvtxRangeId_t range) {}

static __inline__ void nvtxDomainDestroy(nvtxDomainHandle_t domain) {}
static __inline__ void nvtxDomainMarkEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* attributes) {}
static __inline__ int nvtxDomainRangePushEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* attributes) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
static __inline__ int nvtxDomainRangePop(nvtxDomainHandle_t domain) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t domain,
                                                       const nvtxEventAttributes_t* attributes) {
  return 0;
}
static __inline__ void nvtxDomainRangeEnd(nvtxDomainHandle_t domain, nvtxRangeId_t range) {}

#pragma GCC diagnostic pop

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA

// NOLINTEND(modernize-use-using,modernize-use-nullptr)
