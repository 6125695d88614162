// Runtime calls that have no meaning with one device in one process, or that Lockstep lacks. Each stops the build.
#pragma once

#include <lockstep/cpu/unsupported.hpp>

inline namespace lockstep_cpu {

LOCKSTEP_LACKS("memory and events shared with other processes or APIs")
cudaError_t cudaIpcGetMemHandle(...), cudaIpcOpenMemHandle(...), cudaIpcCloseMemHandle(...), cudaIpcGetEventHandle(...),
    cudaIpcOpenEventHandle(...), cudaImportExternalMemory(...), cudaImportExternalSemaphore(...),
    cudaMemPoolExportPointer(...), cudaMemPoolImportPointer(...), cudaMemPoolExportToShareableHandle(...),
    cudaMemPoolImportFromShareableHandle(...);

LOCKSTEP_LACKS("driver entry points and libraries of GPU code")
cudaError_t cudaGetDriverEntryPoint(...), cudaGetDriverEntryPointByVersion(...), cudaLibraryLoadData(...),
    cudaLibraryLoadFromFile(...);

LOCKSTEP_LACKS("batches of 3D copies, prefetches and discards")
cudaError_t cudaMemcpy3DBatchAsync(...), cudaMemPrefetchBatchAsync(...), cudaMemDiscardBatchAsync(...),
    cudaMemDiscardAndPrefetchBatchAsync(...);

LOCKSTEP_LACKS("pools chosen by location")
cudaError_t cudaMemGetDefaultMemPool(...), cudaMemGetMemPool(...), cudaMemSetMemPool(...);

}  // namespace lockstep_cpu
