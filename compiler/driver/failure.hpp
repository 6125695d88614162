#pragma once

#include <stdexcept>

namespace lockstep::cc {

/// Stops the build. The text is a whole diagnostic, its place included.
class failure : public std::runtime_error {
 public:
  explicit failure(const std::string& cause, const std::string& place = "lockstep-cc")
      : std::runtime_error(place + ": error: " + cause) {}
};

}  // namespace lockstep::cc
