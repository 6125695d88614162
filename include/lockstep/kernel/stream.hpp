// Queues of work.
#pragma once

#include <memory>
#include <optional>
#include <source_location>

#include <lockstep/runtime/device_api.hpp>

namespace lockstep {

/// A stream that someone else owns.
class stream_view {
 public:
  /// The default stream, of whichever backend it is used with.
  stream_view() = default;
  /// `handle` is a `cudaStream_t` of the backend `owner`.
  stream_view(backend owner, void* handle) : owner_(owner), handle_(handle) {}

  /// The `cudaStream_t`, for use with backend `user`. Throws if the stream belongs to the other backend.
  [[nodiscard]] void* handle(backend user, const std::source_location& where = std::source_location::current()) const {
    if (owner_) detail::require_backend(user, *owner_, "the stream", where);
    return handle_;
  }

  /// Waits for the stream's work, and throws if any of it failed.
  void synchronize(const std::source_location& where = std::source_location::current()) const {
    detail::synchronize(owner_ ? *owner_ : current_backend(), handle_, where);
  }

 private:
  std::optional<backend> owner_;
  void* handle_ = nullptr;
};

/// A stream of the current backend. Its work is ordered with that of the default stream.
class stream {
 public:
  explicit stream(const std::source_location& where = std::source_location::current())
      : handle_(nullptr, {current_backend()}) {
    void* created = nullptr;
    detail::check(owner(), detail::api_of(owner()).create_stream(&created), "creating a stream", where);
    handle_.reset(created);
  }

  operator stream_view() const { return {owner(), handle_.get()}; }

  void synchronize(const std::source_location& where = std::source_location::current()) const {
    stream_view(*this).synchronize(where);
  }

 private:
  struct destroy {
    backend owner;

    void operator()(void* handle) const noexcept { detail::api_of(owner).destroy_stream(handle); }
  };

  [[nodiscard]] backend owner() const { return handle_.get_deleter().owner; }

  std::unique_ptr<void, destroy> handle_;
};

/// Waits for the default stream and for every `stream`, and throws if any of their work failed.
inline void synchronize(const std::source_location& where = std::source_location::current()) {
  stream_view().synchronize(where);
}

}  // namespace lockstep
