// Finds a call of the driver by its name, in the form that it had in a given version of CUDA.
#include <string_view>
#include <vector>

#include <lockstep/cpu/api/driver.h>
#include <lockstep/cpu/api/driver_profiler.h>

#include "in_own_stream.hpp"

using namespace lockstep::detail::cpu;

namespace {

struct entry_point {
  std::string_view name;
  int since;
  void* function;
  void* per_thread;
};

template <class Call>
entry_point entry_for(std::string_view symbol, int since, Call* function, Call* per_thread = nullptr) {
  return {symbol, since, reinterpret_cast<void*>(function),
          reinterpret_cast<void*>(per_thread != nullptr ? per_thread : function)};
}

// Earlier forms, which have no symbols of their own.

CUmemLocation location_of(CUdevice device) {
  return device == CU_DEVICE_CPU ? CUmemLocation{CU_MEM_LOCATION_TYPE_HOST, 0}
                                 : CUmemLocation{CU_MEM_LOCATION_TYPE_DEVICE, device};
}

CUresult create_plain(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, nullptr, flags, device);
}

CUresult create_with_affinity(CUcontext* context, CUexecAffinityParam* affinities, int count, unsigned flags,
                              CUdevice device) {
  CUctxCreateParams parameters{affinities, count, nullptr};
  return cuCtxCreate(context, &parameters, flags, device);
}

CUresult advise_device(CUdeviceptr memory, size_t bytes, CUmem_advise advice, CUdevice device) {
  return cuMemAdvise(memory, bytes, advice, location_of(device));
}

CUresult prefetch_to_device(CUdeviceptr memory, size_t bytes, CUdevice device, CUstream stream) {
  return cuMemPrefetchAsync(memory, bytes, location_of(device), 0, stream);
}

CUresult find_without_status(const char* name, void** function, int version, cuuint64_t flags) {
  CUdriverProcAddressQueryResult status{};
  const CUresult result = cuGetProcAddress(name, function, version, flags, &status);
  return result == CUDA_SUCCESS && status != CU_GET_PROC_ADDRESS_SUCCESS ? CUDA_ERROR_NOT_FOUND : result;
}

std::vector<entry_point> list_entry_points() {
  std::vector<entry_point> all{
      entry_for("cuCtxCreate", 3020, create_plain),
      entry_for("cuCtxCreate", 11040, create_with_affinity),
      entry_for("cuMemAdvise", 8000, advise_device),
      entry_for("cuMemPrefetchAsync", 8000, prefetch_to_device, in_own_stream<prefetch_to_device>::call),
      entry_for("cuGetProcAddress", 11030, find_without_status),
      entry_for("cuDeviceGetUuid", 9020, cuDeviceGetUuid),
      entry_for("cuDevicePrimaryCtxRelease", 7000, cuDevicePrimaryCtxRelease),
      entry_for("cuDevicePrimaryCtxReset", 7000, cuDevicePrimaryCtxReset),
      entry_for("cuDevicePrimaryCtxSetFlags", 7000, cuDevicePrimaryCtxSetFlags),
      entry_for("cuEventElapsedTime", 2000, cuEventElapsedTime),
      entry_for("cuStreamWaitValue32", 8000, cuStreamWaitValue32, in_own_stream<cuStreamWaitValue32>::call),
      entry_for("cuStreamWaitValue64", 9000, cuStreamWaitValue64, in_own_stream<cuStreamWaitValue64>::call),
      entry_for("cuStreamWriteValue32", 8000, cuStreamWriteValue32, in_own_stream<cuStreamWriteValue32>::call),
      entry_for("cuStreamWriteValue64", 9000, cuStreamWriteValue64, in_own_stream<cuStreamWriteValue64>::call),
      entry_for("cuStreamBatchMemOp", 8000, cuStreamBatchMemOp, in_own_stream<cuStreamBatchMemOp>::call),
      entry_for("cuProfilerStart", 4000, cuProfilerStart),
      entry_for("cuProfilerStop", 4000, cuProfilerStop),
  };
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define LOCKSTEP_DRIVER_CALL(since, name, ...) \
  all.push_back(entry_for(#name, since, static_cast<CUresult (*)(__VA_ARGS__)>(name)))
#define LOCKSTEP_DRIVER_CALL_TWICE(since, name, suffix, ...) \
  all.push_back(entry_for(#name, since, name, in_own_stream<name>::call))
#define LOCKSTEP_LACKING_DRIVER_CALL(since, name, suffix, ...) all.push_back(entry_for(#name, since, name))
// NOLINTEND(bugprone-macro-parentheses)
#include <lockstep/cpu/api/driver/calls.inc>
#include <lockstep/cpu/api/driver/lacking_calls.inc>
  return all;
}

}  // namespace

extern "C" CUresult cuGetProcAddress(const char* name, void** function, int version, cuuint64_t flags,
                                     CUdriverProcAddressQueryResult* status) {
  if (name == nullptr || function == nullptr || version > CUDA_VERSION ||
      flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
    return CUDA_ERROR_INVALID_VALUE;
  static const auto* const all = new std::vector(list_entry_points());
  const entry_point* best = nullptr;
  CUdriverProcAddressQueryResult result = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  for (const entry_point& each : *all) {
    if (each.name.substr(0, each.name.find("_v")) != name) continue;
    result = CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
    if (each.since <= version && (best == nullptr || each.since > best->since)) best = &each;
  }
  const bool is_per_thread = flags == CU_GET_PROC_ADDRESS_DEFAULT
                                 ? default_is_per_thread
                                 : flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  *function = best == nullptr ? nullptr : is_per_thread ? best->per_thread : best->function;
  if (status != nullptr) *status = best != nullptr ? CU_GET_PROC_ADDRESS_SUCCESS : result;
  return CUDA_SUCCESS;
}
