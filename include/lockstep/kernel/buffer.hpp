// An array that kernels can use.
#pragma once

#include <cstddef>
#include <source_location>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <lockstep/kernel/stream.hpp>
#include <lockstep/runtime/allocation.hpp>
#include <lockstep/runtime/error.hpp>

namespace lockstep {

/// Owns memory of the backend that was current when it was made. Host code must not dereference `data()`.
template <class T>
class buffer {
  static_assert(std::is_trivially_copyable_v<T>, "a buffer's elements are copied as bytes");
  static_assert(alignof(T) <= 256, "a buffer is aligned to 256 bytes");
  using site = std::source_location;

 public:
  buffer() = default;

  /// The elements are not initialised.
  explicit buffer(std::size_t size, const site& where = site::current())
      : memory_(detail::allocate(current_backend(), detail::memory_kind::device, size, sizeof(T), where)),
        size_(size) {}

  explicit buffer(std::span<const T> values, const site& where = site::current()) : buffer(values.size(), where) {
    copy_from(values, {}, where);
  }

  buffer(buffer&& other) noexcept : memory_(std::move(other.memory_)), size_(std::exchange(other.size_, 0)) {}

  buffer& operator=(buffer&& other) noexcept {
    memory_ = std::move(other.memory_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  ~buffer() = default;

  [[nodiscard]] T* data() { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(memory_.get()); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// Sets every byte to zero, in the stream's order. Does not wait.
  void zero(stream_view stream = {}, const site& where = site::current()) {
    if (empty()) return;
    const int status = detail::api_of(owner()).zero(data(), size_ * sizeof(T), stream.handle(owner(), where));
    detail::check(owner(), status, "zeroing a buffer", where);
  }

  // The copies run in the stream's order, and have finished when they return. Both sides must have the same size.

  void copy_from(std::span<const T> values, stream_view stream = {}, const site& where = site::current()) {
    copy(data(), values.data(), values.size(), stream, where);
  }

  void copy_to(std::span<T> values, stream_view stream = {}, const site& where = site::current()) const {
    copy(values.data(), data(), values.size(), stream, where);
  }

  [[nodiscard]] std::vector<T> to_host(stream_view stream = {}, const site& where = site::current()) const {
    static_assert(!std::is_same_v<T, bool>, "std::vector<bool> is not an array: use copy_to");
    std::vector<T> values(size_);
    copy_to(values, stream, where);
    return values;
  }

 private:
  [[nodiscard]] backend owner() const { return memory_.get_deleter().owner; }

  void copy(T* to, const T* from, std::size_t count, stream_view stream, const site& where) const {
    if (count != size_) {
      throw error(errc::bad_input,
                  "a buffer of " + std::to_string(size_) + " elements was copied to or from " + std::to_string(count),
                  owner(), "", where);
    }
    if (empty()) return;
    void* const handle = stream.handle(owner(), where);
    detail::check(owner(), detail::api_of(owner()).copy(to, from, size_ * sizeof(T), handle), "copying a buffer",
                  where);
    detail::synchronize(owner(), handle, where);
  }

  detail::allocation memory_;
  std::size_t size_ = 0;
};

template <class T>
buffer(const std::vector<T>&) -> buffer<T>;

}  // namespace lockstep
