// What the driver tells of an address.
#include <cstring>
#include <optional>

#include "frames.hpp"
#include "memory/allocations.hpp"
#include "memory/reservations.hpp"

using namespace lockstep::detail::cpu;

namespace {

struct pointer_fact {
  std::uint64_t value;
  size_t bytes;
};

template <class T>
pointer_fact fact(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return {as_address(value), sizeof(void*)};
  } else {
    return {static_cast<std::uint64_t>(value), std::max(sizeof value, sizeof(int))};
  }
}

/// `known` is null for memory that is not CUDA's. Nothing for an attribute that no pointer has.
std::optional<pointer_fact> fact_about(std::byte* pointer, const allocation_record* known,
                                       CUpointer_attribute attribute) {
  cudaPointerAttributes told{};
  cudaPointerGetAttributes(&told, pointer);
  const bool is_known = known != nullptr;
  const bool is_managed = told.type == cudaMemoryTypeManaged;
  const std::span<std::byte> mapping = is_known ? std::span(known->start, known->bytes) : std::span<std::byte>();
  const std::span<std::byte> range = is_reserved(pointer) ? find_reservation(pointer) : mapping;
  const bool is_mapped = is_known && known->kind == allocation_kind::mapped;
  switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
      return fact(!is_known || is_mapped || known->is_pooled() || known->is_of_graph() ? nullptr : known->context);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return fact(is_managed ? cudaMemoryTypeDevice : told.type);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return fact(told.devicePointer);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
      return fact(told.hostPointer);
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
      return fact(is_managed || (is_known && known->syncs_copies));
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
    case CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID:
      return fact(is_known ? known->id : 0);
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
      return fact(is_managed);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return fact(told.device);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return fact(range.data());
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
      return fact(range.size());
    case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR:
      return fact(mapping.data());
    case CU_POINTER_ATTRIBUTE_MAPPING_SIZE:
      return fact(mapping.size());
    case CU_POINTER_ATTRIBUTE_MAPPED:
      return fact(is_known);
    case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
      if (told.devicePointer == nullptr) return fact(CU_MEM_ACCESS_FLAGS_PROT_NONE);
      return fact(is_mapped && known->flags == read_only_range ? CU_MEM_ACCESS_FLAGS_PROT_READ
                                                               : CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
      return fact(is_known && known->is_pooled() ? known->pool->handle : nullptr);
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
    case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
    case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
      return fact(false);
    default:
      return {};
  }
}

cudaError_t give_fact(void* value, const std::optional<pointer_fact>& found) {
  if (value == nullptr || !found) return cudaErrorInvalidValue;
  std::memcpy(value, &found->value, found->bytes);
  return cudaSuccess;
}

}  // namespace

extern "C" {

CUresult cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr pointer) {
  return driver_call([&] {
    const auto known = find_allocation(as_pointer(pointer));
    if (known == nullptr) return cudaErrorInvalidValue;
    const std::optional<pointer_fact> found = fact_about(as_pointer(pointer), known.get(), attribute);
    const bool is_address =
        attribute == CU_POINTER_ATTRIBUTE_HOST_POINTER || attribute == CU_POINTER_ATTRIBUTE_DEVICE_POINTER;
    return is_address && found && found->value == 0 ? cudaErrorInvalidValue : give_fact(value, found);
  });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values, CUdeviceptr pointer) {
  return driver_call([&] {
    if (count == 0 || attributes == nullptr || values == nullptr) return cudaErrorInvalidValue;
    const auto known = find_allocation(as_pointer(pointer));
    for (unsigned i = 0; i < count; ++i) {
      if (const cudaError_t refusal = give_fact(values[i], fact_about(as_pointer(pointer), known.get(), attributes[i])))
        return refusal;
    }
    return cudaSuccess;
  });
}

CUresult cuPointerSetAttribute(const void* value, CUpointer_attribute attribute, CUdeviceptr pointer) {
  return driver_call([&] {
    const auto known = find_allocation(as_pointer(pointer));
    if (value == nullptr || known == nullptr || attribute != CU_POINTER_ATTRIBUTE_SYNC_MEMOPS)
      return cudaErrorInvalidValue;
    return answer(&known->syncs_copies, *static_cast<const unsigned char*>(value) != 0);
  });
}

CUresult cuMemGetAddressRange(CUdeviceptr* start, size_t* bytes, CUdeviceptr memory) {
  return context_call([&] {
    const auto known = find_allocation(as_pointer(memory));
    if (known == nullptr) return cudaErrorSymbolNotFound;
    offer(start, as_address(known->start));
    offer(bytes, known->bytes);
    return cudaSuccess;
  });
}

}  // extern "C"
