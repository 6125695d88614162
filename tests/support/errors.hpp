#pragma once

#include <stdexcept>
#include <string_view>

#include <lockstep/runtime/error.hpp>

/// The error that `action` throws. If it throws none, the test fails.
template <class Action>
lockstep::error error_from(Action action) {
  try {
    action();
  } catch (const lockstep::error& failure) {
    return failure;
  }
  throw std::logic_error("no lockstep::error was thrown");
}

inline bool mentions(const std::exception& failure, std::string_view text) {
  return std::string_view(failure.what()).find(text) != std::string_view::npos;
}
