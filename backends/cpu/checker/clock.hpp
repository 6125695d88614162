// A vector clock over millions of threads, of which few matter. Copies share their nodes, so that joining two clocks
// with a common past costs only their difference.
#pragma once

#include "counted.hpp"
#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

/// Maps a key, which stands for some threads, to the epoch below which their accesses are known to have happened.
/// Only the baton's holder may touch one, even to destroy it.
class clock {
 public:
  [[nodiscard]] bool empty() const { return !state_; }
  [[nodiscard]] epoch operator[](std::uint64_t key) const;

  void raise(std::uint64_t key, epoch bound);
  /// Drops the `count` keys from `first` on. That is a multiple of the count, which is a power of two.
  void erase(std::uint64_t first, std::uint64_t count);
  void join(const clock& other) {
    if (other.state_ && other.state_ != state_) join_another(other);
  }
  /// A quick test, which may say no to equal clocks.
  [[nodiscard]] bool is_same(const clock& other) const { return state_ == other.state_; }
  [[nodiscard]] bool includes(const clock& other) const;

 private:
  struct node;
  using link = counted<node>;

  struct node {
    std::uint64_t key;  ///< Of any leaf below. They all agree above `bit`.
    std::uint64_t bit;  ///< The one that chooses the child. Zero in a leaf.
    epoch bound;
    link low;
    link high;

    // What its latest joins have shown, since the same ones come again.
    std::uint64_t includes = 0;  ///< The number of a node that adds nothing to it.
    std::uint64_t exceeds = 0;   ///< Of one that also lacks something.

    static inline std::uint64_t count = 0;
    std::uint64_t number = ++count;
  };

  /// Each state of a line grew out of the one before, and so includes it. What passes from one holder of a lock to the
  /// next is one line, and joining two of its states costs nothing.
  struct state {
    link root;
    std::uint64_t line;
    std::uint64_t age;
    bool has_successor = false;
  };

  /// Returns `a` itself if `b` adds nothing to it.
  static link joined(const link& a, const link& b);
  /// The same with no count of references changed, unless it needs a new node, which `made` then holds.
  static const link& joined(const link& a, const link& b, link& made);

  static link without(const link& all, std::uint64_t first, std::uint64_t count);

  void join_another(const clock& other);
  void grow_from(state* earlier, link root);

  counted<state> state_;
};

}  // namespace lockstep::detail::cpu::checked
