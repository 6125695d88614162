// Owns the objects behind one kind of handle, so that a stale or made-up handle is an error and not a crash.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include <lockstep/cpu/runtime_types.h>

#include "lasting.hpp"

namespace lockstep::detail::cpu {

template <class Object>
class handle_table {
 public:
  static handle_table& instance() { return lasting<handle_table>(); }

  Object* add(Object object) {
    auto owned = std::make_unique<Object>(std::move(object));
    Object* const handle = owned.get();
    const std::lock_guard lock(mutex_);
    objects_.emplace(handle, std::move(owned));
    return handle;
  }

  /// Returns `action(object)`, during which no other thread uses the table.
  template <class Action>
  cudaError_t use(Object* handle, Action action) {
    const std::lock_guard lock(mutex_);
    return objects_.contains(handle) ? action(*handle) : cudaErrorInvalidResourceHandle;
  }

  cudaError_t check(Object* handle) {
    return use(handle, [](Object&) { return cudaSuccess; });
  }

  cudaError_t remove(Object* handle) {
    const std::lock_guard lock(mutex_);
    return objects_.erase(handle) != 0 ? cudaSuccess : cudaErrorInvalidResourceHandle;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    objects_.clear();
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Object*, std::unique_ptr<Object>> objects_;
};

}  // namespace lockstep::detail::cpu
