// NVML describes the installed devices, whichever of them CUDA shows. None has sensors.
#include <algorithm>
#include <cstring>

#include <lockstep/cpu/api/nvml.h>

#include "api/card.hpp"
#include "frames.hpp"
#include "memory/allocations.hpp"

using namespace lockstep::detail::cpu;

struct nvmlDevice_st {};

namespace {

std::atomic<unsigned> nvml_users = 0;
per_device<nvmlDevice_st> nvml_devices;

template <class T, class Value>
nvmlReturn_t tell(T* out, const Value& value) {
  return answer(out, value) == cudaSuccess ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

nvmlReturn_t tell_text(char* out, unsigned room, const std::string& text) {
  if (out == nullptr) return NVML_ERROR_INVALID_ARGUMENT;
  if (text.size() >= room) return NVML_ERROR_INSUFFICIENT_SIZE;
  std::memcpy(out, text.c_str(), text.size() + 1);
  return NVML_SUCCESS;
}

/// `call` gets the device's number.
template <class Call>
nvmlReturn_t nvml_call(nvmlDevice_t device, Call call) {
  if (nvml_users == 0) return NVML_ERROR_UNINITIALIZED;
  const auto number = as_address(device) - as_address(nvml_devices.data());
  return number < environment().installed ? call(static_cast<unsigned>(number)) : NVML_ERROR_INVALID_ARGUMENT;
}

template <class Matches>
nvmlReturn_t find_installed_device(nvmlDevice_t* device, Matches matches) {
  if (nvml_users == 0) return NVML_ERROR_UNINITIALIZED;
  for (unsigned each = 0; each < environment().installed; ++each) {
    if (matches(each)) return tell(device, &nvml_devices.at(each));
  }
  return NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t without_sensor(nvmlDevice_t device) {
  return nvml_call(device, [](unsigned) { return NVML_ERROR_NOT_SUPPORTED; });
}

}  // namespace

extern "C" {

const char* nvmlErrorString(nvmlReturn_t result) {
  constexpr std::array words = {"Success",
                                "Uninitialized",
                                "Invalid Argument",
                                "Not Supported",
                                "Insufficient Permissions",
                                "Already Initialized",
                                "Not Found",
                                "Insufficient Size"};
  return result < words.size() ? words.at(result) : "Unknown Error";
}

nvmlReturn_t nvmlInit() {
  if (environment().status != cudaSuccess && environment().status != cudaErrorNoDevice) return NVML_ERROR_UNKNOWN;
  ++nvml_users;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlShutdown() {
  unsigned users = nvml_users;
  while (users != 0 && !nvml_users.compare_exchange_weak(users, users - 1)) {
  }
  return users != 0 ? NVML_SUCCESS : NVML_ERROR_UNINITIALIZED;
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* version) { return tell(version, CUDART_VERSION); }

nvmlReturn_t nvmlDeviceGetCount(unsigned* count) {
  return nvml_users == 0 ? NVML_ERROR_UNINITIALIZED : tell(count, environment().installed);
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* device) {
  const nvmlReturn_t status = find_installed_device(device, [&](unsigned each) { return each == index; });
  return status == NVML_ERROR_NOT_FOUND ? NVML_ERROR_INVALID_ARGUMENT : status;
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* id, nvmlDevice_t* device) {
  if (id == nullptr) return NVML_ERROR_INVALID_ARGUMENT;
  return find_installed_device(device, [&](unsigned each) { return uuid_text(each) == id; });
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* id, nvmlDevice_t* device) {
  const std::optional<std::array<unsigned, 3>> place = read_bus_id(id);
  if (!place) return NVML_ERROR_INVALID_ARGUMENT;
  return find_installed_device(device, [&](unsigned each) { return *place == std::array{0U, each, 0U}; });
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index) {
  return nvml_call(device, [&](unsigned number) { return tell(index, number); });
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned room) {
  return nvml_call(device, [&](unsigned) { return tell_text(name, room, device_name()); });
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* id, unsigned room) {
  return nvml_call(device, [&](unsigned number) { return tell_text(id, room, uuid_text(number)); });
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor) {
  return nvml_call(device, [&](unsigned) {
    offer(major, the_card().architecture / 10);
    return major == nullptr ? NVML_ERROR_INVALID_ARGUMENT : tell(minor, the_card().architecture % 10);
  });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory) {
  return nvml_call(device, [&](unsigned number) {
    const std::vector<unsigned>& visible = environment().visible;
    const auto found = std::ranges::find(visible, number);
    const size_t used =
        found != visible.end() ? device_budget(static_cast<int>(found - visible.begin())).used.load() : 0;
    const size_t total = device_budget(0).limit;
    return tell(memory, nvmlMemory_t{total, total - used, used});
  });
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz) {
  return nvml_call(device, [&](unsigned) {
    if (type >= NVML_CLOCK_COUNT) return NVML_ERROR_INVALID_ARGUMENT;
    return tell(megahertz, static_cast<unsigned>(type == NVML_CLOCK_MEM ? memory_kilohertz : clock_kilohertz) / 1000);
  });
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz) {
  return nvmlDeviceGetClockInfo(device, type, megahertz);
}

nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t device, unsigned long long* /*reasons*/) {
  return without_sensor(device);
}

nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t device, unsigned* /*percent*/) { return without_sensor(device); }

nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned* /*milliwatts*/) { return without_sensor(device); }

nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned* /*milliwatts*/) {
  return without_sensor(device);
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t /*sensor*/, unsigned* /*degrees*/) {
  return without_sensor(device);
}

nvmlReturn_t nvmlDeviceGetTemperatureThreshold(nvmlDevice_t device, nvmlTemperatureThresholds_t /*which*/,
                                               unsigned* /*degrees*/) {
  return without_sensor(device);
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* /*rates*/) {
  return without_sensor(device);
}

nvmlReturn_t nvmlDeviceGetSamples(nvmlDevice_t device, nvmlSamplingType_t /*type*/, unsigned long long /*since*/,
                                  nvmlValueType_t* /*value_type*/, unsigned* /*count*/, nvmlSample_t* /*samples*/) {
  return without_sensor(device);
}

}  // extern "C"
