// A binary trie without one-way branches.
#include "clock.hpp"

#include <bit>
#include <utility>

namespace lockstep::detail::cpu::checked {

struct clock::node {
  std::uint64_t key;  ///< Of any leaf below. They all agree above `bit`.
  std::uint64_t bit;  ///< The one that chooses the child. Zero in a leaf.
  epoch bound;
  link low;
  link high;

  static inline std::uint64_t count = 0;
  std::uint64_t number = ++count;
  // What its latest joins have shown, since the same ones come again.
  mutable std::uint64_t includes = 0;  ///< The number of a node that adds nothing to it.
  mutable std::uint64_t exceeds = 0;   ///< Of one that also lacks something.
};

epoch clock::operator[](std::uint64_t key) const {
  if (empty()) return 0;
  const node* at = state_->root.get();
  while (at->bit != 0) at = ((key & at->bit) != 0 ? at->high : at->low).get();
  return at->key == key ? at->bound : 0;
}

void clock::raise(std::uint64_t key, epoch bound) {
  if ((*this)[key] >= bound) return;
  const link leaf = std::make_shared<node>(node{key, 0, bound, nullptr, nullptr});
  grow_from(state_.get(), empty() ? leaf : joined(state_->root, leaf));
}

bool clock::includes(const clock& other) const {
  return other.empty() || (!empty() && joined(state_->root, other.state_->root) == state_->root);
}

void clock::join_another(const clock& other) {
  state& theirs = *other.state_;
  if (empty() || state_->line == theirs.line) {
    if (empty() || state_->age < theirs.age) state_ = other.state_;
    return;
  }
  const link both = joined(state_->root, theirs.root);
  if (both == theirs.root && (both != state_->root || theirs.age > state_->age)) state_ = other.state_;
  if (both != state_->root) grow_from(theirs.age > state_->age ? &theirs : state_.get(), both);
}

void clock::grow_from(state* earlier, link root) {
  static std::uint64_t lines = 0;
  const bool goes_on = earlier != nullptr && !std::exchange(earlier->has_successor, true);
  state_ = std::make_shared<state>(
      state{std::move(root), goes_on ? earlier->line : ++lines, earlier != nullptr ? earlier->age + 1 : 0});
}

clock::link clock::joined(const link& a, const link& b) {
  link made;
  return joined(a, b, made);
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): callers keep all three
const clock::link& clock::joined(const link& a, const link& b, link& made) {
  if (b == nullptr || a == b) return a;
  if (a == nullptr || b->exceeds == a->number) return b;
  if (a->includes == b->number || a->exceeds == b->number) return a;
  const auto branch = [&](std::uint64_t bit, const link& low, const link& high) -> const link& {
    if (low == a->low && high == a->high) return a->includes = b->number, a;
    if (low == b->low && high == b->high) return b->exceeds = a->number, b;
    made = std::make_shared<node>(node{a->key, bit, 0, low, high});
    return made->includes = b->number, made->exceeds = a->number, made;
  };
  const std::uint64_t parting = std::bit_floor(a->key ^ b->key);
  if (parting > a->bit && parting > b->bit)
    return (a->key & parting) != 0 ? branch(parting, b, a) : branch(parting, a, b);
  link low, high;
  if (a->bit > b->bit) {
    return (b->key & a->bit) != 0 ? branch(a->bit, a->low, joined(a->high, b, high))
                                  : branch(a->bit, joined(a->low, b, low), a->high);
  }
  if (b->bit > a->bit) {
    return (a->key & b->bit) != 0 ? branch(b->bit, b->low, joined(a, b->high, high))
                                  : branch(b->bit, joined(a, b->low, low), b->high);
  }
  if (a->bit == 0) return a->bound < b->bound ? b : a;
  return branch(a->bit, joined(a->low, b->low, low), joined(a->high, b->high, high));
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

}  // namespace lockstep::detail::cpu::checked
