// A vector clock over millions of threads, of which few matter. Copies share their nodes, so that joining two clocks
// with a common past costs only their difference.
#pragma once

#include <memory>

#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

/// Maps a key, which stands for some threads, to the epoch below which their accesses are known to have happened.
class clock {
 public:
  [[nodiscard]] bool empty() const { return state_ == nullptr; }
  [[nodiscard]] epoch operator[](std::uint64_t key) const;

  void raise(std::uint64_t key, epoch bound);
  void join(const clock& other) {
    if (other.state_ != nullptr && other.state_ != state_) join_another(other);
  }
  /// A quick test, which may say no to equal clocks.
  [[nodiscard]] bool is_same(const clock& other) const { return state_ == other.state_; }
  [[nodiscard]] bool includes(const clock& other) const;

 private:
  struct node;
  using link = std::shared_ptr<const node>;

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

  void join_another(const clock& other);
  void grow_from(state* earlier, link root);

  std::shared_ptr<state> state_;
};

}  // namespace lockstep::detail::cpu::checked
