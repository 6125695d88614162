// The little of NVML with which programs describe a card.
#pragma once

#include <lockstep/cpu/api/declare.h>

// NOLINTBEGIN(modernize-use-using)

#define nvmlInit nvmlInit_v2
#define nvmlDeviceGetCount nvmlDeviceGetCount_v2
#define nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByIndex_v2
#define nvmlDeviceGetHandleByPciBusId nvmlDeviceGetHandleByPciBusId_v2

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_UUID_V2_BUFFER_SIZE 96

#define nvmlClocksThrottleReasonNone 0x0LL
#define nvmlClocksThrottleReasonGpuIdle 0x1LL
#define nvmlClocksThrottleReasonApplicationsClocksSetting 0x2LL
#define nvmlClocksThrottleReasonSwPowerCap 0x4LL
#define nvmlClocksThrottleReasonHwSlowdown 0x8LL
#define nvmlClocksThrottleReasonSyncBoost 0x10LL
#define nvmlClocksThrottleReasonSwThermalSlowdown 0x20LL
#define nvmlClocksThrottleReasonHwThermalSlowdown 0x40LL
#define nvmlClocksThrottleReasonHwPowerBrakeSlowdown 0x80LL
#define nvmlClocksThrottleReasonDisplayClockSetting 0x100LL
#define nvmlClocksThrottleReasonAll 0x1ffLL

typedef struct nvmlDevice_st* nvmlDevice_t;

typedef enum nvmlReturn_enum {
  NVML_SUCCESS = 0,
  NVML_ERROR_UNINITIALIZED = 1,
  NVML_ERROR_INVALID_ARGUMENT = 2,
  NVML_ERROR_NOT_SUPPORTED = 3,
  NVML_ERROR_NO_PERMISSION = 4,
  NVML_ERROR_ALREADY_INITIALIZED = 5,
  NVML_ERROR_NOT_FOUND = 6,
  NVML_ERROR_INSUFFICIENT_SIZE = 7,
  NVML_ERROR_INSUFFICIENT_POWER = 8,
  NVML_ERROR_DRIVER_NOT_LOADED = 9,
  NVML_ERROR_TIMEOUT = 10,
  NVML_ERROR_IRQ_ISSUE = 11,
  NVML_ERROR_LIBRARY_NOT_FOUND = 12,
  NVML_ERROR_FUNCTION_NOT_FOUND = 13,
  NVML_ERROR_CORRUPTED_INFOROM = 14,
  NVML_ERROR_GPU_IS_LOST = 15,
  NVML_ERROR_RESET_REQUIRED = 16,
  NVML_ERROR_OPERATING_SYSTEM = 17,
  NVML_ERROR_LIB_RM_VERSION_MISMATCH = 18,
  NVML_ERROR_IN_USE = 19,
  NVML_ERROR_MEMORY = 20,
  NVML_ERROR_NO_DATA = 21,
  NVML_ERROR_VGPU_ECC_NOT_SUPPORTED = 22,
  NVML_ERROR_INSUFFICIENT_RESOURCES = 23,
  NVML_ERROR_FREQ_NOT_SUPPORTED = 24,
  NVML_ERROR_ARGUMENT_VERSION_MISMATCH = 25,
  NVML_ERROR_DEPRECATED = 26,
  NVML_ERROR_NOT_READY = 27,
  NVML_ERROR_GPU_NOT_FOUND = 28,
  NVML_ERROR_INVALID_STATE = 29,
  NVML_ERROR_RESET_TYPE_NOT_SUPPORTED = 30,
  NVML_ERROR_UNKNOWN = 999,
} nvmlReturn_t;

typedef enum nvmlClockType_enum {
  NVML_CLOCK_GRAPHICS = 0,
  NVML_CLOCK_SM = 1,
  NVML_CLOCK_MEM = 2,
  NVML_CLOCK_VIDEO = 3,
  NVML_CLOCK_COUNT = 4,
} nvmlClockType_t;

typedef enum nvmlTemperatureSensors_enum {
  NVML_TEMPERATURE_GPU = 0,
  NVML_TEMPERATURE_GPU_MAX = 1,
  NVML_TEMPERATURE_COUNT = 2,
} nvmlTemperatureSensors_t;

typedef enum nvmlTemperatureThresholds_enum {
  NVML_TEMPERATURE_THRESHOLD_SHUTDOWN = 0,
  NVML_TEMPERATURE_THRESHOLD_SLOWDOWN = 1,
  NVML_TEMPERATURE_THRESHOLD_MEM_MAX = 2,
  NVML_TEMPERATURE_THRESHOLD_GPU_MAX = 3,
  NVML_TEMPERATURE_THRESHOLD_ACOUSTIC_MIN = 4,
  NVML_TEMPERATURE_THRESHOLD_ACOUSTIC_CURR = 5,
  NVML_TEMPERATURE_THRESHOLD_ACOUSTIC_MAX = 6,
  NVML_TEMPERATURE_THRESHOLD_GPS_CURR = 7,
  NVML_TEMPERATURE_THRESHOLD_COUNT = 8,
} nvmlTemperatureThresholds_t;

typedef enum nvmlSamplingType_enum {
  NVML_TOTAL_POWER_SAMPLES = 0,
  NVML_GPU_UTILIZATION_SAMPLES = 1,
  NVML_MEMORY_UTILIZATION_SAMPLES = 2,
  NVML_ENC_UTILIZATION_SAMPLES = 3,
  NVML_DEC_UTILIZATION_SAMPLES = 4,
  NVML_PROCESSOR_CLK_SAMPLES = 5,
  NVML_MEMORY_CLK_SAMPLES = 6,
  NVML_MODULE_POWER_SAMPLES = 7,
  NVML_JPG_UTILIZATION_SAMPLES = 8,
  NVML_OFA_UTILIZATION_SAMPLES = 9,
  NVML_SAMPLINGTYPE_COUNT = 10,
} nvmlSamplingType_t;

typedef enum nvmlValueType_enum {
  NVML_VALUE_TYPE_DOUBLE = 0,
  NVML_VALUE_TYPE_UNSIGNED_INT = 1,
  NVML_VALUE_TYPE_UNSIGNED_LONG = 2,
  NVML_VALUE_TYPE_UNSIGNED_LONG_LONG = 3,
  NVML_VALUE_TYPE_SIGNED_LONG_LONG = 4,
  NVML_VALUE_TYPE_SIGNED_INT = 5,
  NVML_VALUE_TYPE_UNSIGNED_SHORT = 6,
  NVML_VALUE_TYPE_COUNT = 7,
} nvmlValueType_t;

typedef union nvmlValue_st {
  double dVal;
  int siVal;
  unsigned uiVal;
  unsigned long ulVal;
  unsigned long long ullVal;
  long long sllVal;
  unsigned short usVal;
} nvmlValue_t;

typedef struct nvmlSample_st {
  unsigned long long timeStamp;
  nvmlValue_t sampleValue;
} nvmlSample_t;

typedef struct nvmlMemory_st {
  unsigned long long total;
  unsigned long long free;
  unsigned long long used;
} nvmlMemory_t;

typedef struct nvmlUtilization_st {
  unsigned gpu;
  unsigned memory;
} nvmlUtilization_t;

LOCKSTEP_CALL_AS(const char*, nvmlErrorString, nvmlReturn_t result);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlInit, void);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlShutdown, void);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlSystemGetCudaDriverVersion, int* version);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetCount, unsigned* count);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetHandleByIndex, unsigned index, nvmlDevice_t* device);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetHandleByUUID, const char* id, nvmlDevice_t* device);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetHandleByPciBusId, const char* id, nvmlDevice_t* device);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetIndex, nvmlDevice_t device, unsigned* index);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetName, nvmlDevice_t device, char* name, unsigned room);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetUUID, nvmlDevice_t device, char* id, unsigned room);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetCudaComputeCapability, nvmlDevice_t device, int* major, int* minor);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetMemoryInfo, nvmlDevice_t device, nvmlMemory_t* memory);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetClockInfo, nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetMaxClockInfo, nvmlDevice_t device, nvmlClockType_t type,
                 unsigned* megahertz);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetCurrentClocksThrottleReasons, nvmlDevice_t device,
                 unsigned long long* reasons);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetFanSpeed, nvmlDevice_t device, unsigned* percent);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetPowerUsage, nvmlDevice_t device, unsigned* milliwatts);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetPowerManagementLimit, nvmlDevice_t device, unsigned* milliwatts);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetTemperature, nvmlDevice_t device, nvmlTemperatureSensors_t sensor,
                 unsigned* degrees);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetTemperatureThreshold, nvmlDevice_t device,
                 nvmlTemperatureThresholds_t which, unsigned* degrees);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetUtilizationRates, nvmlDevice_t device, nvmlUtilization_t* rates);
LOCKSTEP_CALL_AS(nvmlReturn_t, nvmlDeviceGetSamples, nvmlDevice_t device, nvmlSamplingType_t type,
                 unsigned long long since, nvmlValueType_t* value_type, unsigned* count, nvmlSample_t* samples);

// NOLINTEND(modernize-use-using)
