// <cuda/std/span>, which libcu++ offers in C++17 too.
#pragma once

#include <lockstep/cpu/libcudacxx/std.hpp>

#if __cplusplus >= 202002L
#include <span>
#else
#include <array>
#include <iterator>

namespace cuda::std {

inline constexpr size_t dynamic_extent = static_cast<size_t>(-1);

template <class T, size_t Extent = dynamic_extent>
class span {
  template <class Range>
  using element_of = remove_pointer_t<decltype(::std::data(declval<Range&>()))>;

 public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using reverse_iterator = ::std::reverse_iterator<T*>;
  static constexpr size_t extent = Extent;

  constexpr span() = default;
  constexpr span(T* first, size_t count) : data_(first), size_(count) {}
  template <class End, class = enable_if_t<is_pointer_v<End> > >
  constexpr span(T* first, End end) : span(first, static_cast<size_t>(end - first)) {}
  template <class Range, class = enable_if_t<is_convertible_v<element_of<Range> (*)[], T (*)[]> > >
  constexpr span(Range&& range) : span(::std::data(range), ::std::size(range)) {}

  constexpr T* data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr size_t size_bytes() const { return size_ * sizeof(T); }
  constexpr bool empty() const { return size_ == 0; }

  constexpr T& operator[](size_t index) const { return data_[index]; }
  constexpr T& front() const { return data_[0]; }
  constexpr T& back() const { return data_[size_ - 1]; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + size_; }
  constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }

  constexpr span<T> first(size_t count) const { return {data_, count}; }
  constexpr span<T> last(size_t count) const { return {end() - count, count}; }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size_ - offset : count};
  }

  template <size_t Count>
  constexpr span<T, Count> first() const {
    return first(Count);
  }
  template <size_t Count>
  constexpr span<T, Count> last() const {
    return last(Count);
  }
  template <size_t Offset, size_t Count = dynamic_extent>
  constexpr span<T, (Count != dynamic_extent || Extent == dynamic_extent) ? Count : Extent - Offset> subspan() const {
    return subspan(Offset, Count);
  }

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};

template <class T, size_t Size>
span(T (&)[Size]) -> span<T, Size>;
template <class T, size_t Size>
span(array<T, Size>&) -> span<T, Size>;
template <class T, size_t Size>
span(const array<T, Size>&) -> span<const T, Size>;
template <class Range>
span(Range&&) -> span<remove_pointer_t<decltype(::std::data(declval<Range&>()))> >;

template <class T, size_t Extent>
span<const byte> as_bytes(span<T, Extent> items) {
  return {reinterpret_cast<const byte*>(items.data()), items.size_bytes()};
}

template <class T, size_t Extent>
span<byte> as_writable_bytes(span<T, Extent> items) {
  return {reinterpret_cast<byte*>(items.data()), items.size_bytes()};
}

}  // namespace cuda::std
#endif
