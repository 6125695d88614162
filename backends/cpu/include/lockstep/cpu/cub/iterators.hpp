// CUB's iterators, and loads and stores with cache hints, of which only `volatile` means something on a CPU.
#pragma once

#include <lockstep/cpu/cub/types.hpp>

namespace lockstep::detail::cpu {

/// A random-access iterator over `Derived::at(position)`. Only iterators that came from the same one compare.
template <class Derived, class Value, class Offset, class Reference = Value>
class position_iterator {
 public:
  using self_type = Derived;
  using value_type = Value;
  using difference_type = Offset;
  using pointer = Value*;
  using reference = Reference;
  using iterator_category = std::random_access_iterator_tag;

  Reference operator*() const { return (*this)[0]; }
  Reference operator[](Offset distance) const { return static_cast<const Derived&>(*this).at(position_ + distance); }

  Derived& operator+=(Offset distance) { return position_ += distance, static_cast<Derived&>(*this); }
  Derived& operator-=(Offset distance) { return position_ -= distance, static_cast<Derived&>(*this); }
  Derived& operator++() { return *this += 1; }
  Derived& operator--() { return *this -= 1; }
  Derived operator++(int) { return ++*this - 1; }
  Derived operator--(int) { return --*this + 1; }

  friend Derived operator+(Derived iterator, Offset distance) { return iterator += distance; }
  friend Derived operator+(Offset distance, Derived iterator) { return iterator += distance; }
  friend Derived operator-(Derived iterator, Offset distance) { return iterator -= distance; }
  friend Offset operator-(const Derived& a, const Derived& b) { return a.position_ - b.position_; }
  friend bool operator==(const Derived& a, const Derived& b) { return a.position_ == b.position_; }
  friend bool operator!=(const Derived& a, const Derived& b) { return a.position_ != b.position_; }
  friend bool operator<(const Derived& a, const Derived& b) { return a.position_ < b.position_; }

 protected:
  explicit position_iterator(Offset position = 0) : position_(position) {}

 private:
  Offset position_;
};

struct discarded {
  template <class T>
  void operator=(const T& /*value*/) const {}
};

}  // namespace lockstep::detail::cpu

namespace cub {

enum CacheLoadModifier { LOAD_DEFAULT, LOAD_CA, LOAD_CG, LOAD_CS, LOAD_CV, LOAD_LDG, LOAD_VOLATILE };
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

/// The loads that pass the GPU's first cache are those that programs spin on.
template <CacheLoadModifier Hint, class Iterator>
lockstep::detail::cpu::value_of<Iterator> ThreadLoad(Iterator from) {
  if constexpr (Hint == LOAD_CG || Hint == LOAD_CV || Hint == LOAD_VOLATILE) {
    lockstep::detail::cpu::spin(false);
    if constexpr (std::is_pointer_v<Iterator>) {
      return __ldcv(const_cast<const lockstep::detail::cpu::value_of<Iterator>*>(from));
    }
  }
  return *from;
}

template <CacheStoreModifier Hint, class Iterator, class T>
void ThreadStore(Iterator to, T value) {
  if constexpr (Hint != STORE_DEFAULT && std::is_same_v<Iterator, T*>) {
    __stwt(to, value);
  } else {
    *to = value;
  }
}

template <class T, class Offset = std::ptrdiff_t>
class CountingInputIterator
    : public lockstep::detail::cpu::position_iterator<CountingInputIterator<T, Offset>, T, Offset> {
 public:
  CountingInputIterator(const T& first) : CountingInputIterator::position_iterator(static_cast<Offset>(first)) {}
  static T at(Offset position) { return static_cast<T>(position); }
};

template <class T, class Offset = std::ptrdiff_t>
class ConstantInputIterator
    : public lockstep::detail::cpu::position_iterator<ConstantInputIterator<T, Offset>, T, Offset> {
 public:
  ConstantInputIterator(T value, Offset position = 0)
      : ConstantInputIterator::position_iterator(position), value_(value) {}
  T at(Offset /*position*/) const { return value_; }

 private:
  T value_;
};

template <class T, class Convert, class Input, class Offset = std::ptrdiff_t>
class TransformInputIterator
    : public lockstep::detail::cpu::position_iterator<TransformInputIterator<T, Convert, Input, Offset>, T, Offset> {
 public:
  TransformInputIterator(Input input, Convert convert) : input_(input), convert_(convert) {}
  T at(Offset position) const { return convert_(input_[position]); }

 private:
  Input input_;
  mutable Convert convert_;
};

template <class Input, class Offset = std::ptrdiff_t, class T = lockstep::detail::cpu::value_of<Input>>
class ArgIndexInputIterator : public lockstep::detail::cpu::position_iterator<ArgIndexInputIterator<Input, Offset, T>,
                                                                              KeyValuePair<Offset, T>, Offset> {
 public:
  ArgIndexInputIterator(Input input, Offset position = 0)
      : ArgIndexInputIterator::position_iterator(position), input_(input) {}
  KeyValuePair<Offset, T> at(Offset position) const { return {position, input_[position]}; }

 private:
  Input input_;
};

template <CacheLoadModifier Hint, class T, class Offset = std::ptrdiff_t>
class CacheModifiedInputIterator
    : public lockstep::detail::cpu::position_iterator<CacheModifiedInputIterator<Hint, T, Offset>, T, Offset> {
 public:
  CacheModifiedInputIterator(const T* items) : items_(items) {}
  T at(Offset position) const { return ThreadLoad<Hint>(items_ + position); }

 private:
  const T* items_;
};

template <CacheStoreModifier Hint, class T, class Offset = std::ptrdiff_t>
class CacheModifiedOutputIterator
    : public lockstep::detail::cpu::position_iterator<CacheModifiedOutputIterator<Hint, T, Offset>, T, Offset, T&> {
 public:
  CacheModifiedOutputIterator(T* items) : items_(items) {}
  T& at(Offset position) const { return items_[position]; }

 private:
  T* items_;
};

template <class Offset = std::ptrdiff_t>
class DiscardOutputIterator
    : public lockstep::detail::cpu::position_iterator<DiscardOutputIterator<Offset>, void, Offset,
                                                      lockstep::detail::cpu::discarded> {
 public:
  DiscardOutputIterator(Offset position = 0) : DiscardOutputIterator::position_iterator(position) {}
  static lockstep::detail::cpu::discarded at(Offset /*position*/) { return {}; }
};

}  // namespace cub
