// The reads and atomics of a word since its last write. Its cell holds one, which is nearly always enough. The others
// lie in a ring, in runs of neighbouring threads.
#pragma once

#include <functional>

#include "shadow.hpp"
#include "threads.hpp"

namespace lockstep::detail::cpu::checked {

/// Flipped in a cell's reader, these give it a kind that no reader has. It then has no list, but a partner: another
/// lane of its gang, whose stamp is its `more`. Only a gang's hooks deal in pairs. The functions below make lists of
/// them.
constexpr std::uint64_t pair_bits = stamp::more | std::uint64_t{3} << stamp::site_bits;

/// Keeps the thread's access, unless one that is kept already would show every race that it could.
void add_reader(const thread& self, record past, stamp own);

/// Keeps an access that may be older than the others.
void insert_reader(record past, stamp reader);

/// Whether any may be of a kind that clashes with this one.
bool may_clash(record past, use kind);

void for_each_reader(record past, const std::function<void(stamp)>& visit);

}  // namespace lockstep::detail::cpu::checked
