// What the driver shares with other processes, as the runtime does.
#include "same_calls.hpp"

using namespace lockstep::detail::cpu;

LOCKSTEP_SAME_CALL(IpcGetEventHandle);
LOCKSTEP_SAME_CALL(IpcOpenEventHandle);
LOCKSTEP_SAME_CALL(IpcGetMemHandle);
LOCKSTEP_SAME_CALL(IpcOpenMemHandle);
LOCKSTEP_SAME_CALL(IpcCloseMemHandle);
LOCKSTEP_SAME_CALL(MemPoolExportPointer);
LOCKSTEP_SAME_CALL(MemPoolImportPointer);

extern "C" {

CUresult cuMemPoolExportToShareableHandle(void* handle, CUmemoryPool pool, CUmemAllocationHandleType type,
                                          unsigned long long flags) {
  return driver_call([&] {
    return cudaMemPoolExportToShareableHandle(handle, pool, static_cast<cudaMemAllocationHandleType>(type),
                                              flags != 0 ? 1 : 0);
  });
}

CUresult cuMemPoolImportFromShareableHandle(CUmemoryPool* pool, void* handle, CUmemAllocationHandleType type,
                                            unsigned long long flags) {
  return driver_call([&] {
    return cudaMemPoolImportFromShareableHandle(pool, handle, static_cast<cudaMemAllocationHandleType>(type),
                                                flags != 0 ? 1 : 0);
  });
}

}  // extern "C"
