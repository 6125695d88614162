// A prover's memory: one allocation of the backend's, whose start the host mirrors, so that one copy takes all input.
#pragma once

#include <cstring>
#include <source_location>
#include <utility>

#include <lockstep/jagged/assist.hpp>
#include <lockstep/kernel/launch.hpp>

namespace lockstep::jagged::detail {

/// A launch of `Kernel` over `items`: in the shape that a test forces, or else the backend's best.
template <auto Kernel>
launch_config shaped(launch_shape shape, std::size_t items, stream_view stream) {
  return (shape.blocks == 0 ? resident<Kernel>(items) : launch_config{shape.blocks, shape.threads}).on(stream);
}

/// Used in three steps: `mirror` and then `scratch` for each array; `reserve`; the rest.
class staging {
 public:
  template <class T>
  struct array {
    std::size_t offset;
    std::size_t count;
  };

  explicit staging(stream_view stream) : queue_(stream.handle(here)) {}

  /// An array that the host has too. It starts as zeros.
  template <class T>
  array<T> mirror(std::size_t count = 1) {
    const array<T> taken = scratch<T>(count);
    mirrored_ = end_;
    return taken;
  }

  template <class T>
  array<T> scratch(std::size_t count) {
    return {std::exchange(end_, (end_ + count * sizeof(T) + 255) / 256 * 256), count};
  }

  void reserve(workspace& memory) {
    device_ = workspace_access::device(memory).reserve(here, end_);
    host_ = workspace_access::staging(memory).reserve(here, mirrored_);
    std::memset(host_, 0, mirrored_);
  }

  template <class T>
  [[nodiscard]] T* host(array<T> which) const {
    return reinterpret_cast<T*>(host_ + which.offset);
  }

  template <class T>
  [[nodiscard]] T* device(array<T> which) const {
    return reinterpret_cast<T*>(device_ + which.offset);
  }

  /// Starts to copy all mirrored arrays to the backend.
  void upload() const { copy(device_, host_, mirrored_); }

  /// Waits for the stream's work, and returns the host's copy of what it left in `which`.
  template <class T>
  [[nodiscard]] const T* download(array<T> which) const {
    copy(host(which), device(which), which.count * sizeof(T));
    lockstep::detail::synchronize(here, queue_, std::source_location::current());
    return host(which);
  }

 private:
  static constexpr backend here = lockstep::detail::this_backend;

  void copy(void* to, const void* from, std::size_t bytes) const {
    lockstep::detail::check(here, lockstep::detail::api_of(here).copy(to, from, bytes, queue_), "a copy",
                            std::source_location::current());
  }

  void* queue_;
  std::size_t mirrored_ = 0;
  std::size_t end_ = 0;
  std::byte* device_ = nullptr;
  std::byte* host_ = nullptr;
};

}  // namespace lockstep::jagged::detail
