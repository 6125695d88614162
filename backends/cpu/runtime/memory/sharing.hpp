// Memory that other processes can map. Its pages move into one file, each at the offset of its address.
#pragma once

#include <cstddef>
#include <cstdint>

#include <lockstep/cpu/runtime_types.h>

namespace lockstep::detail::cpu {

constexpr std::size_t page_bytes = 4096;

/// What a handle of 64 bytes holds.
struct shared_range {
  int process;
  int descriptor;  ///< Of the file, in that process.
  std::uintptr_t start;
  std::size_t bytes;
};

/// The range must have its pages to itself, and nothing may be writing them.
cudaError_t share_pages(void* start, std::size_t bytes, shared_range& made);
/// Before the memory is freed.
void unshare_pages(void* start, std::size_t bytes);

cudaError_t map_shared(const shared_range& range, void*& start);
void unmap_shared(void* start, std::size_t bytes);

/// A new descriptor of the file, or -1.
int duplicate_shared_file();

/// For the handles of both cudaIpcGetMemHandle and cudaMemPoolExportPointer.
cudaError_t export_memory(void* handle, void* memory, bool is_pooled);
cudaError_t import_memory(void** memory, const void* handle);

}  // namespace lockstep::detail::cpu
