#include <lockstep/sumcheck/workspace.hpp>

#include "checks.hpp"

namespace lockstep::sumcheck {
namespace {

using detail::require;
using lockstep::detail::memory_kind;

device_id current_device() {
  device_id current{current_backend(), 0};
  lockstep::detail::check(current.backend, lockstep::detail::api_of(current.backend).current_device(&current.number),
                          "asking for the device", std::source_location::current());
  return current;
}

std::string describe(device_id device) {
  return "device " + std::to_string(device.number) + " of the " + std::string(name(device.backend)) + " backend";
}

}  // namespace

void workspace::borrow(std::span<std::byte> scratch) {
  if (!scratch.empty()) {
    detail::validate_backend_memory(scratch.data(), 256, "scratch");
    move_to(current_device());
    scratch_ = {};
  }
  borrowed_ = scratch;
}

workspace::reserved workspace::reserve(std::size_t scratch_bytes, std::size_t pinned_bytes) {
  const device_id here = current_device();
  if (!borrowed_.empty()) {
    require(here == device_, "workspace",
            [&] { return "it has borrowed memory of " + describe(device_) + ", but is used on " + describe(here); });
    require(scratch_bytes <= borrowed_.size(), "workspace", [&] {
      return "it has borrowed " + std::to_string(borrowed_.size()) + " bytes, but the prover needs " +
             std::to_string(scratch_bytes);
    });
  }
  move_to(here);
  return {borrowed_.empty() ? scratch_.reserve(here.backend, memory_kind::device, scratch_bytes) : borrowed_.data(),
          pinned_.reserve(here.backend, memory_kind::pinned_host, pinned_bytes)};
}

void workspace::move_to(device_id device) {
  if (device == device_) return;
  scratch_ = {};
  pinned_ = {};
  device_ = device;
}

std::byte* workspace::arena::reserve(backend owner, memory_kind kind, std::size_t wanted) {
  if (wanted > bytes()) {
    memory.reset();
    memory = lockstep::detail::allocate(owner, kind, wanted, 1);
    size = wanted;
  }
  return static_cast<std::byte*>(memory.get());
}

}  // namespace lockstep::sumcheck
