// Shared ownership for what the baton guards: no count is atomic, and freed memory is kept for the next of its type.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

namespace lockstep::detail::cpu::checked {

template <class Value>
class counted {
 public:
  counted() = default;
  counted(const counted& other) : box_(other.box_) {
    if (box_ != nullptr) ++box_->owners;
  }
  counted(counted&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
  counted& operator=(counted other) noexcept {
    std::swap(box_, other.box_);
    return *this;
  }
  ~counted() {
    if (box_ != nullptr && --box_->owners == 0) recycle(box_);
  }

  template <class... Members>
  static counted make(Members&&... members) {
    void* const memory = spare != nullptr ? std::exchange(spare, spare->next) : operator new(sizeof(box));
    counted made;
    made.box_ = new (memory) box{1, {std::forward<Members>(members)...}};
    return made;
  }

  explicit operator bool() const { return box_ != nullptr; }
  Value* operator->() const { return &box_->value; }
  Value& operator*() const { return box_->value; }
  bool operator==(const counted&) const = default;

 private:
  struct box {
    std::size_t owners;
    Value value;
  };

  struct spare_box {
    spare_box* next;
  };

  [[gnu::noinline]] static void recycle(box* unused) {
    unused->~box();
    spare = new (unused) spare_box{spare};
  }

  static inline spare_box* spare = nullptr;
  box* box_ = nullptr;
};

}  // namespace lockstep::detail::cpu::checked
