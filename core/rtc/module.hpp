// An artifact that a backend has loaded.
#pragma once

#include <memory>

#include "artifact.hpp"

namespace lockstep::rtc::detail {

/// Unloads the code when it goes.
struct loaded_module {
  loaded_module() = default;
  loaded_module(const loaded_module&) = delete;
  loaded_module& operator=(const loaded_module&) = delete;
  virtual ~loaded_module() = default;

  std::vector<const void*> handles;  ///< In the order of the artifact's kernels.
};

}  // namespace lockstep::rtc::detail
