// The reads and atomics of a word since its last write. Its cell holds one, which is nearly always enough. The others
// lie in a ring, in runs of neighbouring threads.
#pragma once

#include <functional>

#include "shadow.hpp"
#include "threads.hpp"

namespace lockstep::detail::cpu::checked {

/// Keeps the thread's access, unless one that is kept already would show every race that it could.
void add_reader(const thread& self, record past, stamp own);

/// Keeps an access that may be older than the others.
void insert_reader(record past, stamp reader);

/// Whether any may be of a kind that clashes with this one.
bool may_clash(record past, use kind);

void for_each_reader(record past, const std::function<void(stamp)>& visit);

}  // namespace lockstep::detail::cpu::checked
