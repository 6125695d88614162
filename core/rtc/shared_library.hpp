// A vendor's compiler, loaded on first use and never unloaded.
#pragma once

#include <dlfcn.h>

#include <lockstep/runtime/error.hpp>

#include "plumbing.hpp"

namespace lockstep::rtc::detail {

/// Its failures throw `errc::unavailable`.
class shared_library {
 public:
  /// `advice` follows the loader's reason in an error.
  shared_library(const fs::path& path, const std::string& advice) : handle_(dlopen(path.c_str(), RTLD_LAZY)) {
    if (handle_ == nullptr) throw error(errc::unavailable, dlerror() + (". " + advice), backend::cuda);
  }

  template <class Function>
  [[nodiscard]] Function* function(const char* name) const {
    void* const address = dlsym(handle_, name);
    if (address == nullptr) throw error(errc::unavailable, dlerror(), backend::cuda);
    return reinterpret_cast<Function*>(address);
  }

 private:
  void* handle_;
};

}  // namespace lockstep::rtc::detail
