// cub::CachingDeviceAllocator. Work in a stream has ended when its call returns, so a freed block is free for any
// stream.
#pragma once

#include <map>
#include <mutex>

#include <lockstep/cpu/cub/debug.hpp>

namespace cub {

class CachingDeviceAllocator {
 public:
  static constexpr unsigned INVALID_BIN = ~0U;
  static constexpr size_t INVALID_SIZE = ~size_t{0};
  static constexpr int INVALID_DEVICE_ORDINAL = -1;

  /// Sizes are rounded up to `growth` to a power from `min_bin` to `max_bin`. Larger blocks are not cached.
  CachingDeviceAllocator(unsigned growth, unsigned min_bin = 1, unsigned max_bin = INVALID_BIN,
                         size_t max_cached_bytes = INVALID_SIZE, bool skip_cleanup = false, bool /*debug*/ = false)
      : growth_(growth < 2 ? 2 : growth),
        min_bin_(min_bin),
        max_bin_(max_bin),
        max_cached_bytes_(max_cached_bytes),
        skip_cleanup_(skip_cleanup) {}

  CachingDeviceAllocator(bool skip_cleanup = false, bool debug = false)
      : CachingDeviceAllocator(8, 3, 7, (6 << 20) - 1, skip_cleanup, debug) {}

  virtual ~CachingDeviceAllocator() {
    if (!skip_cleanup_) FreeAllCached();
  }

  cudaError_t SetMaxCachedBytes(size_t bytes) {
    const std::lock_guard lock(mutex_);
    max_cached_bytes_ = bytes;
    return cudaSuccess;
  }

  cudaError_t DeviceAllocate(void** memory, size_t bytes, cudaStream_t /*stream*/ = nullptr) {
    const size_t bin = bin_bytes(bytes);
    if (bin == 0) return allocate(memory, bytes);
    std::unique_lock lock(mutex_);
    if (const auto cached = cached_.find(bin); cached != cached_.end()) {
      *memory = cached->second;
      cached_.erase(cached);
      cached_bytes_ -= bin;
    } else {
      lock.unlock();
      if (const cudaError_t error = allocate(memory, bin); error != cudaSuccess) return error;
      lock.lock();
    }
    lent_[*memory] = bin;
    return cudaSuccess;
  }

  cudaError_t DeviceFree(void* memory) {
    const std::lock_guard lock(mutex_);
    const auto lent = lent_.extract(memory);
    if (lent.empty() || cached_bytes_ + lent.mapped() > max_cached_bytes_) return cudaFree(memory);
    cached_.emplace(lent.mapped(), memory);
    cached_bytes_ += lent.mapped();
    return cudaSuccess;
  }

  cudaError_t DeviceAllocate(int device, void** memory, size_t bytes, cudaStream_t stream = nullptr) {
    return exists(device) ? DeviceAllocate(memory, bytes, stream) : cudaErrorInvalidDevice;
  }
  cudaError_t DeviceFree(int device, void* memory) {
    return exists(device) ? DeviceFree(memory) : cudaErrorInvalidDevice;
  }

  cudaError_t FreeAllCached() {
    const std::lock_guard lock(mutex_);
    while (!cached_.empty()) {
      const auto cached = cached_.extract(cached_.begin());
      cached_bytes_ -= cached.key();
      if (const cudaError_t error = cudaFree(cached.mapped()); error != cudaSuccess) return error;
    }
    return cudaSuccess;
  }

 private:
  static bool exists(int device) { return device == 0 || device == INVALID_DEVICE_ORDINAL; }

  /// Zero for a size that no bin holds.
  size_t bin_bytes(size_t bytes) const {
    size_t size = 1;
    for (unsigned bin = 0; bin < min_bin_ || size < bytes; ++bin) {
      if (bin == max_bin_ || __builtin_mul_overflow(size, growth_, &size)) return 0;
    }
    return size;
  }

  cudaError_t allocate(void** memory, size_t bytes) {
    const cudaError_t error = cudaMalloc(memory, bytes);
    if (error != cudaErrorMemoryAllocation) return error;
    cudaGetLastError();
    FreeAllCached();
    return cudaMalloc(memory, bytes);
  }

  size_t growth_;
  unsigned min_bin_;
  unsigned max_bin_;
  size_t max_cached_bytes_;
  bool skip_cleanup_;
  std::mutex mutex_;
  std::multimap<size_t, void*> cached_;
  std::map<void*, size_t> lent_;
  size_t cached_bytes_ = 0;
};

}  // namespace cub
