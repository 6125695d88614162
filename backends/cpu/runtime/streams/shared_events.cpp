#include "shared_events.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include <lockstep/cpu/api/sharing.h>

#include "stream.hpp"

using namespace lockstep::detail::cpu;

void shared_event::finish(std::uint64_t recording) {
  for (std::uint64_t before = page_->done;
       before < recording && !page_->done.compare_exchange_weak(before, recording);) {
  }
}

void shared_event::wait(std::uint64_t recording) const {
  while (!has_finished(recording)) usleep(100);
}

extern "C" {

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t* handle, cudaEvent_t event) {
  return runtime_call([&] {
    const std::shared_ptr<event_state> state = find_event(event);
    if (state == nullptr || state->shared == nullptr) return cudaErrorInvalidResourceHandle;
    if (handle != nullptr) std::memcpy(&(*handle = {}), &state->shared->range, sizeof(shared_range));
    return handle != nullptr ? cudaSuccess : cudaErrorInvalidValue;
  });
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t* event, cudaIpcEventHandle_t handle) {
  return runtime_call([&] {
    shared_range range{};
    std::memcpy(&range, &handle, sizeof range);
    void* page = nullptr;
    if (const cudaError_t refusal = range.bytes == page_bytes ? map_shared(range, page) : cudaErrorInvalidValue)
      return refusal;
    const auto shared = std::make_shared<shared_event>(static_cast<shared_event::counts*>(page), range);
    const cudaError_t status = cudaEventCreateWithFlags(event, cudaEventDisableTiming);
    if (status == cudaSuccess) (*event)->shared = shared;
    return status;
  });
}

}  // extern "C"

std::shared_ptr<shared_event> lockstep::detail::cpu::make_shared_event() {
  void* const page = mmap(nullptr, page_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  shared_range range{};
  if (page == MAP_FAILED || share_pages(page, page_bytes, range) != cudaSuccess) throw std::bad_alloc();
  return std::make_shared<shared_event>(static_cast<shared_event::counts*>(page), range);
}
