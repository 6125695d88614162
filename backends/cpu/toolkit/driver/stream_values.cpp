// A stream's writes of a word, and its waits for one.
#include <span>
#include <thread>

#include "frames.hpp"
#include "graphs/capture.hpp"
#include "scheduler/watcher.hpp"

using namespace lockstep::detail::cpu;

namespace {

constexpr unsigned conditions = 3;

template <class Word>
bool meets(Word found, Word wanted, unsigned condition) {
  if (condition == CU_STREAM_WAIT_VALUE_EQ) return found == wanted;
  if (condition == CU_STREAM_WAIT_VALUE_AND) return (found & wanted) != 0;
  if (condition == CU_STREAM_WAIT_VALUE_NOR) return static_cast<Word>(~(found | wanted)) != 0;
  return static_cast<std::make_signed_t<Word>>(found - wanted) >= 0;  // Counters wrap.
}

/// Adds `work`, which gets the word.
template <class Word, class Work>
CUresult enqueue_for_word(CUstream stream, CUdeviceptr address, bool has_valid_flags, runs_on where, Work work) {
  return call_for(stream, [&] {
    return stream_call(stream, [&](stream_state& queue) {
      if (!has_valid_flags || address % sizeof(Word) != 0) return cudaErrorInvalidValue;
      if (const cudaError_t refusal = check_set({{as_pointer(address), 0, 0, 1}, {sizeof(Word), 1, 1}, 0}))
        return refusal;
      if (const cudaError_t refusal = check_not_captured(queue)) return refusal;
      auto* const word = reinterpret_cast<Word*>(as_pointer(address));
      enqueue(queue, [=] { work(std::atomic_ref(*word)); }, where);
      return cudaSuccess;
    });
  });
}

template <class Word>
CUresult write_word(CUstream stream, CUdeviceptr address, Word value, unsigned flags) {
  const auto write = [=](std::atomic_ref<Word> word) {
    word = value;
    if (watcher != nullptr)
      watcher->transferred(sizeof value, 1, [=](size_t) { return transfer_row{as_pointer(address), nullptr}; });
  };
  return enqueue_for_word<Word>(stream, address, flags <= CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER, runs_on::any_thread,
                                write);
}

template <class Word>
CUresult wait_for_word(CUstream stream, CUdeviceptr address, Word value, unsigned flags) {
  const auto wait = [=](std::atomic_ref<Word> word) {
    while (!meets<Word>(word, value, flags) && sticky_error() == cudaSuccess)
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    if (watcher != nullptr) watcher->waited_for_all();  // It cannot tell who wrote the word.
  };
  return enqueue_for_word<Word>(stream, address, flags <= conditions, runs_on::own_thread, wait);
}

CUresult run_operation(CUstream stream, const CUstreamBatchMemOpParams& each) {
  const auto& wait = each.waitValue;
  const auto& write = each.writeValue;
  switch (each.operation) {
    case CU_STREAM_MEM_OP_WAIT_VALUE_32:
      return wait_for_word(stream, wait.address, wait.value, wait.flags);
    case CU_STREAM_MEM_OP_WAIT_VALUE_64:
      return wait_for_word(stream, wait.address, wait.value64, wait.flags);
    case CU_STREAM_MEM_OP_WRITE_VALUE_32:
      return write_word(stream, write.address, write.value, write.flags);
    case CU_STREAM_MEM_OP_WRITE_VALUE_64:
      return write_word(stream, write.address, write.value64, write.flags);
    case CU_STREAM_MEM_OP_BARRIER:
      return CUDA_SUCCESS;  // Each write is one.
    default:
      return CUDA_ERROR_INVALID_VALUE;
  }
}

}  // namespace

extern "C" {

CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags) {
  return write_word(stream, address, value, flags);
}

CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags) {
  return write_word(stream, address, value, flags);
}

CUresult cuStreamWaitValue32(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags) {
  return wait_for_word(stream, address, value, flags);
}

CUresult cuStreamWaitValue64(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags) {
  return wait_for_word(stream, address, value, flags);
}

CUresult cuStreamBatchMemOp(CUstream stream, unsigned count, CUstreamBatchMemOpParams* operations, unsigned flags) {
  if (flags != 0 || count > 256 || (operations == nullptr && count != 0)) return CUDA_ERROR_INVALID_VALUE;
  for (const CUstreamBatchMemOpParams& each : std::span(operations, count)) {
    if (const CUresult refusal = run_operation(stream, each)) return refusal;
  }
  return CUDA_SUCCESS;
}

}  // extern "C"
