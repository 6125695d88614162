// Finds objects that graphs and launches share, and whose last owner may be on any thread.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "api/lasting.hpp"

namespace lockstep::detail::cpu {

/// An object's destructor removes it.
template <class Key, class Object>
class weak_table {
 public:
  static weak_table& instance() { return lasting<weak_table>(); }

  void add(Key key, const std::shared_ptr<Object>& object) {
    const std::lock_guard lock(mutex_);
    objects_[key] = object;
  }

  /// Leaves a later object that has the same key.
  void remove(Key key) {
    const std::lock_guard lock(mutex_);
    if (const auto found = objects_.find(key); found != objects_.end() && found->second.expired())
      objects_.erase(found);
  }

  std::shared_ptr<Object> find(Key key) {
    const std::lock_guard lock(mutex_);
    const auto found = objects_.find(key);
    return found == objects_.end() ? nullptr : found->second.lock();
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Key, std::weak_ptr<Object>> objects_;
};

}  // namespace lockstep::detail::cpu
