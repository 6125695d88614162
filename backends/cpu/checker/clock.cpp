// A binary trie without one-way branches.
#include "clock.hpp"

#include <bit>
#include <utility>

namespace lockstep::detail::cpu::checked {

epoch clock::operator[](std::uint64_t key) const {
  if (empty()) return 0;
  const node* at = &*state_->root;
  while (at->bit != 0) at = &*((key & at->bit) != 0 ? at->high : at->low);
  return at->key == key ? at->bound : 0;
}

void clock::raise(std::uint64_t key, epoch bound) {
  if ((*this)[key] >= bound) return;
  const link leaf = link::make(key, 0U, bound, link(), link());
  empty() ? grow_from(nullptr, leaf) : grow_from(&*state_, joined(state_->root, leaf));
}

void clock::erase(std::uint64_t first, std::uint64_t count) {
  if (empty()) return;
  link rest = without(state_->root, first, count);
  if (rest == state_->root) return;
  rest ? grow_from(nullptr, std::move(rest)) : void(state_ = {});
}

clock::link clock::without(const link& all, std::uint64_t first, std::uint64_t count) {
  if (all->bit < count) return all->key - first < count ? link() : all;
  const bool is_high = (first & all->bit) != 0;
  const link& changed = is_high ? all->high : all->low;
  const link& other = is_high ? all->low : all->high;
  const link rest = without(changed, first, count);
  if (rest == changed) return all;
  return rest ? link::make(other->key, all->bit, 0U, is_high ? other : rest, is_high ? rest : other) : other;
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
  if (both != state_->root) grow_from(theirs.age > state_->age ? &theirs : &*state_, both);
}

void clock::grow_from(state* earlier, link root) {
  static std::uint64_t lines = 0;
  const bool goes_on = earlier != nullptr && !std::exchange(earlier->has_successor, true);
  state_ = counted<state>::make(std::move(root), goes_on ? earlier->line : ++lines,
                                earlier != nullptr ? earlier->age + 1 : 0);
}

clock::link clock::joined(const link& a, const link& b) {
  link made;
  return joined(a, b, made);
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): callers keep all three
const clock::link& clock::joined(const link& a, const link& b, link& made) {
  if (!b || a == b) return a;
  if (!a || b->exceeds == a->number) return b;
  if (a->includes == b->number || a->exceeds == b->number) return a;
  const auto branch = [&](std::uint64_t bit, const link& low, const link& high) -> const link& {
    if (low == a->low && high == a->high) {
      a->includes = b->number;
      return a;
    }
    if (low == b->low && high == b->high) {
      b->exceeds = a->number;
      return b;
    }
    return made = link::make(a->key, bit, 0U, low, high, b->number, a->number);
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
