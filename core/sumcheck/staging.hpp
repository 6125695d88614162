// A prover's memory: one allocation of the backend's, whose start the host mirrors, so that one copy takes all input.
#pragma once

#include <cstring>
#include <exception>
#include <source_location>
#include <utility>

#include <lockstep/kernel/launch.hpp>
#include <lockstep/sumcheck/workspace.hpp>

namespace lockstep::sumcheck::detail {

/// A launch of `Kernel` over `items`: in the shape that a test forces, or else the backend's best.
template <auto Kernel>
launch_config shaped(launch_shape shape, std::size_t items, stream_view stream) {
  return (shape.blocks == 0 ? resident<Kernel>(items) : launch_config{shape.blocks, shape.threads}).on(stream);
}

/// Used in three steps: `mirror`, `scratch` or `result` for each array; `reserve`; the rest.
class staging {
 public:
  template <class T>
  struct array {
    std::size_t offset;
    std::size_t count;
    bool mirrored;
  };

  explicit staging(stream_view stream) : queue_(stream.handle(here)) {}
  staging(const staging&) = delete;
  staging& operator=(const staging&) = delete;

  /// A prover that fails leaves no work behind that uses the memory, which may be the caller's.
  ~staging() {  // NOLINT(bugprone-exception-escape): a backend that took work is there
    if (std::uncaught_exceptions() > exceptions_ && host_ != nullptr)
      lockstep::detail::api_of(here).synchronize(queue_);
  }

  /// An array that the host has too. It starts as zeros.
  template <class T>
  array<T> mirror(std::size_t count = 1) {
    return {take(mirrored_, count * sizeof(T)), count, true};
  }

  /// An array that only the backend has.
  template <class T>
  array<T> scratch(std::size_t count) {
    return {take(scratch_, count * sizeof(T)), count, false};
  }

  /// An array that only the host has. Kernels write to it there, which is quicker than a copy if it is short.
  template <class T>
  array<T> result(std::size_t count = 1) {
    return {take(results_, count * sizeof(T)), count, false};
  }

  [[nodiscard]] std::size_t device_bytes() const { return mirrored_ + scratch_; }

  void reserve(workspace& memory) {
    const workspace::reserved found = memory.reserve(device_bytes(), mirrored_ + results_);
    device_ = found.scratch;
    host_ = found.pinned;
    std::memset(host_, 0, mirrored_);
  }

  template <class T>
  [[nodiscard]] T* host(array<T> which) const {
    return place(host_, which);
  }

  template <class T>
  [[nodiscard]] T* device(array<T> which) const {
    return place(device_, which);
  }

  /// Starts to copy all mirrored arrays to the backend.
  void upload() const { copy(device_, host_, mirrored_); }

  /// Waits for the stream's work, and returns the host's copy of what it left in the mirrored array `which`.
  template <class T>
  [[nodiscard]] const T* download(array<T> which) const {
    copy(host(which), device(which), which.count * sizeof(T));
    wait();
    return host(which);
  }

  void copy(void* to, const void* from, std::size_t bytes) const {
    lockstep::detail::check(here, lockstep::detail::api_of(here).copy(to, from, bytes, queue_), "a copy",
                            std::source_location::current());
  }

  void wait() const { lockstep::detail::synchronize(here, queue_, std::source_location::current()); }

 private:
  static constexpr backend here = lockstep::detail::this_backend;

  static std::size_t take(std::size_t& end, std::size_t bytes) {
    return std::exchange(end, (end + bytes + 255) / 256 * 256);
  }

  template <class T>
  [[nodiscard]] T* place(std::byte* start, array<T> which) const {
    return reinterpret_cast<T*>(start + (which.mirrored ? 0 : mirrored_) + which.offset);
  }

  void* queue_;
  int exceptions_ = std::uncaught_exceptions();
  std::size_t mirrored_ = 0;
  std::size_t scratch_ = 0;
  std::size_t results_ = 0;
  std::byte* device_ = nullptr;
  std::byte* host_ = nullptr;
};

}  // namespace lockstep::sumcheck::detail
