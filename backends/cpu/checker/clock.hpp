// A vector clock over millions of threads, of which few matter. Copies share their nodes, so that joining two clocks
// with a common past costs only their difference.
#pragma once

#include <memory>

#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

/// Maps a key, which stands for some threads, to the epoch below which their accesses are known to have happened.
class clock {
 public:
  [[nodiscard]] bool empty() const { return root_ == nullptr; }
  [[nodiscard]] epoch operator[](std::uint64_t key) const;

  void raise(std::uint64_t key, epoch bound);
  void join(const clock& other) { root_ = joined(root_, other.root_); }
  [[nodiscard]] bool includes(const clock& other) const { return joined(root_, other.root_) == root_; }

 private:
  struct node;
  using link = std::shared_ptr<const node>;

  /// Returns `a` itself if `b` adds nothing to it.
  static link joined(const link& a, const link& b);

  link root_;
};

}  // namespace lockstep::detail::cpu::checked
