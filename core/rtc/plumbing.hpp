// The support library, under this namespace's names and with its errors.
#pragma once

#include <lockstep/runtime/error.hpp>

#include "system.hpp"

namespace lockstep::rtc::detail {

using namespace support;

/// Runs `work`, and turns what the support library throws into an `error`.
auto with_own_errors(const auto& work) try { return work(); } catch (const error&) {
  throw;
} catch (const std::invalid_argument& failure) {
  throw error(errc::bad_input, failure.what());
} catch (const std::runtime_error& failure) {
  throw error(errc::unavailable, failure.what(), backend::cpu);
}

}  // namespace lockstep::rtc::detail
