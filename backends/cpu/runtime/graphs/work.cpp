#include "work.hpp"

#include <algorithm>
#include <cstdint>

#include <lockstep/cpu/api/driver_types.h>
#include <lockstep/cpu/unsupported.hpp>

#include "memory/boxes.hpp"
#include "programs/registry.hpp"
#include "textures/arrays.hpp"

namespace lockstep::detail::cpu {
namespace {

/// Finds each argument in the one buffer that `extra` names.
cudaError_t unpack_arguments(const void* kernel, void** extra, std::vector<void*>& arguments) {
  std::byte* buffer = nullptr;
  const std::size_t* bytes = nullptr;
  for (; *extra != CU_LAUNCH_PARAM_END; extra += 2) {
    if (*extra != CU_LAUNCH_PARAM_BUFFER_POINTER && *extra != CU_LAUNCH_PARAM_BUFFER_SIZE) return cudaErrorInvalidValue;
    if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER) buffer = static_cast<std::byte*>(extra[1]);
    if (*extra == CU_LAUNCH_PARAM_BUFFER_SIZE) bytes = static_cast<const std::size_t*>(extra[1]);
  }
  return loading_call([&] {
    const kernel_record* const found = find_kernel(kernel);
    if (found == nullptr) return cudaSuccess;  // Making the command says why.
    for (const manifest::parameter& each : found->facts.parameters) {
      if (buffer == nullptr || bytes == nullptr || each.offset + each.bytes > *bytes) return cudaErrorInvalidValue;
      arguments.push_back(buffer + each.offset);
    }
    return cudaSuccess;
  });
}

cudaError_t make_kernel(const cudaKernelNodeParamsV2& kernel, kernel_work& made) {
  std::vector<void*> unpacked;
  if (kernel.extra != nullptr) {
    if (kernel.kernelParams != nullptr) return cudaErrorInvalidValue;
    if (const cudaError_t refusal = unpack_arguments(kernel.func, kernel.extra, unpacked)) return refusal;
  }
  return make_kernel_command(kernel.func, {kernel.gridDim, kernel.blockDim, kernel.sharedMemBytes, nullptr, false},
                             kernel.extra != nullptr ? unpacked.data() : kernel.kernelParams, made.launch);
}

cudaError_t make_copy(const cudaMemcpyNodeParams& copy, copy_command& made) {
  made.box = copy.copyParams;
  if (copy.flags != 0 || is_empty(made.box.extent)) return cudaErrorInvalidValue;
  if (made.box.srcArray != nullptr || made.box.dstArray != nullptr)
    made.with_arrays = std::make_shared<cudaMemcpy3DParms>(made.box);
  if (const cudaError_t refusal = resolve_arrays(made.box)) return refusal;
  return check_copy(made.box);
}

cudaError_t make_set(const cudaMemsetParamsV2& set, set_command& made) {
  const unsigned bytes = set.elementSize;
  size_t width = 0;
  if ((bytes != 1 && bytes != 2 && bytes != 4) || __builtin_mul_overflow(set.width, bytes, &width))
    return cudaErrorInvalidValue;
  const size_t pitch = set.height > 1 ? set.pitch : width;
  made = {{set.dst, pitch, width, set.height}, {width, set.height, 1}, set.value & ~0U >> (32 - 8 * bytes), bytes};
  const bool is_aligned = (reinterpret_cast<std::uintptr_t>(set.dst) | pitch) % bytes == 0;
  return is_empty(made.extent) || !is_aligned || pitch < width ? cudaErrorInvalidValue : check_set(made);
}

cudaError_t take_event(cudaEvent_t handle, std::shared_ptr<event_state>& event) {
  if (handle == nullptr) return cudaErrorInvalidValue;
  event = find_event(handle);
  return event != nullptr ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

}  // namespace

cudaGraphNodeType type_of(const node_work& work) {
  constexpr std::array<cudaGraphNodeType, std::variant_size_v<node_work>> types{
      cudaGraphNodeTypeEmpty,    cudaGraphNodeTypeKernel,  cudaGraphNodeTypeMemcpy,      cudaGraphNodeTypeMemset,
      cudaGraphNodeTypeHost,     cudaGraphNodeTypeGraph,   cudaGraphNodeTypeEventRecord, cudaGraphNodeTypeWaitEvent,
      cudaGraphNodeTypeMemAlloc, cudaGraphNodeTypeMemFree, cudaGraphNodeTypeConditional};
  return types.at(work.index());
}

cudaError_t make_work(const cudaGraphNodeParams* parameters, node_work& made) {
  if (parameters == nullptr || parameters->reserved2 != 0 || std::ranges::count(parameters->reserved0, 0) != 3)
    return cudaErrorInvalidValue;
  switch (parameters->type) {
    case cudaGraphNodeTypeKernel:
      return make_kernel(parameters->kernel, made.emplace<kernel_work>());
    case cudaGraphNodeTypeMemcpy:
      return make_copy(parameters->memcpy, made.emplace<copy_command>());
    case cudaGraphNodeTypeMemset:
      return make_set(parameters->memset, made.emplace<set_command>());
    case cudaGraphNodeTypeHost:
      made = host_command{parameters->host.fn, parameters->host.userData};
      return parameters->host.fn != nullptr ? cudaSuccess : cudaErrorInvalidValue;
    case cudaGraphNodeTypeEventRecord:
      return take_event(parameters->eventRecord.event, made.emplace<record_work>().event);
    case cudaGraphNodeTypeWaitEvent:
      return take_event(parameters->eventWait.event, made.emplace<wait_work>().event);
    case cudaGraphNodeTypeEmpty:
      return answer(&made, empty_work{});
    case cudaGraphNodeTypeGraph:
      return answer(&made, child_work{});
    case cudaGraphNodeTypeMemAlloc:
      return answer(&made, allocation_work{});
    case cudaGraphNodeTypeMemFree:
      return answer(&made, free_work{});
    case cudaGraphNodeTypeConditional:
      return answer(&made, conditional_work{});
    case cudaGraphNodeTypeExtSemaphoreSignal:
    case cudaGraphNodeTypeExtSemaphoreWait:
      reach_lacking("a graph's node for external semaphores is not supported on the CPU");
      return cudaErrorNotSupported;
    default:
      return cudaErrorInvalidValue;
  }
}

cudaError_t renew(kernel_command& launch) {
  if (launch.handle == nullptr) return cudaSuccess;
  const on_device scope(launch.device);
  kernel_command made{};
  const cudaError_t status = make_kernel_command(launch.handle, launch.config, launch.arguments, made);
  if (status == cudaSuccess) launch = std::move(made);
  return status;
}

cudaError_t detach(node_work& copy) {
  auto* const kernel = std::get_if<kernel_work>(&copy);
  return kernel != nullptr && std::exchange(kernel->is_exposed, false) ? renew(kernel->launch) : cudaSuccess;
}

cudaError_t inherit_attributes(const node_work& old, node_work& fresh) {
  const auto* const before = std::get_if<kernel_work>(&old);
  auto* const after = std::get_if<kernel_work>(&fresh);
  if (before == nullptr || after == nullptr) return cudaSuccess;
  after->attributes = before->attributes;
  after->launch.config.cooperative = before->launch.config.cooperative;
  return after->launch.config.cooperative ? renew(after->launch) : cudaSuccess;
}

cudaLaunchAttributeValue attribute_of(const kernel_work& kernel, cudaLaunchAttributeID which) {
  const auto found = kernel.attributes.find(which);
  cudaLaunchAttributeValue value = found != kernel.attributes.end() ? found->second : cudaLaunchAttributeValue{};
  if (which == cudaLaunchAttributeCooperative) value.cooperative = kernel.launch.config.cooperative ? 1 : 0;
  return value;
}

}  // namespace lockstep::detail::cpu
