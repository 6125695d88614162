// NVTX's annotations. As when no profiler is attached, they do nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE (static_cast<uint16_t>(sizeof(nvtxEventAttributes_t)))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
};
enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT,
};

using nvtxRangeId_t = uint64_t;
using nvtxDomainHandle_t = struct nvtxDomainRegistration_st*;
using nvtxStringHandle_t = struct nvtxStringRegistration_st*;

using nvtxEventAttributes_t = struct nvtxEventAttributes_v2 {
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
};

inline namespace lockstep_cpu {

/// Defines the forms of `name` for narrow and for wide text.
#define LOCKSTEP_NVTX_TEXT(Result, name, result, ...)               \
  inline Result name##A(__VA_ARGS__ const char*) { return result; } \
  inline Result name##W(__VA_ARGS__ const wchar_t*) { return result; }

LOCKSTEP_NVTX_TEXT(void, nvtxMark, , )
LOCKSTEP_NVTX_TEXT(int, nvtxRangePush, NVTX_NO_PUSH_POP_TRACKING, )
LOCKSTEP_NVTX_TEXT(nvtxRangeId_t, nvtxRangeStart, 0, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCategory, , uint32_t, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameOsThread, , uint32_t, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCudaDevice, , int, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCudaStream, , const void*, )
LOCKSTEP_NVTX_TEXT(void, nvtxNameCudaEvent, , const void*, )
LOCKSTEP_NVTX_TEXT(nvtxDomainHandle_t, nvtxDomainCreate, nullptr, )
LOCKSTEP_NVTX_TEXT(nvtxStringHandle_t, nvtxDomainRegisterString, nullptr, nvtxDomainHandle_t, )
LOCKSTEP_NVTX_TEXT(void, nvtxDomainNameCategory, , nvtxDomainHandle_t, uint32_t, )
#undef LOCKSTEP_NVTX_TEXT

inline void nvtxInitialize(const void*) {}
inline void nvtxMarkEx(const nvtxEventAttributes_t*) {}
inline int nvtxRangePushEx(const nvtxEventAttributes_t*) { return NVTX_NO_PUSH_POP_TRACKING; }
inline int nvtxRangePop() { return NVTX_NO_PUSH_POP_TRACKING; }
inline nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t*) { return 0; }
inline void nvtxRangeEnd(nvtxRangeId_t) {}

inline void nvtxDomainDestroy(nvtxDomainHandle_t) {}
inline void nvtxDomainMarkEx(nvtxDomainHandle_t, const nvtxEventAttributes_t*) {}
inline int nvtxDomainRangePushEx(nvtxDomainHandle_t, const nvtxEventAttributes_t*) { return NVTX_NO_PUSH_POP_TRACKING; }
inline int nvtxDomainRangePop(nvtxDomainHandle_t) { return NVTX_NO_PUSH_POP_TRACKING; }
inline nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t, const nvtxEventAttributes_t*) { return 0; }
inline void nvtxDomainRangeEnd(nvtxDomainHandle_t, nvtxRangeId_t) {}

}  // namespace lockstep_cpu

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
