#include "loans.hpp"

#include <malloc.h>

#include <deque>
#include <string_view>

#include "baton.hpp"
#include "readers.hpp"
#include "validity.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

struct loan {
  std::shared_ptr<launch> copy;
  address start;
  std::size_t bytes;
  std::size_t hash;
  bool is_pageable;
};

struct open_loans : std::deque<loan> {};

std::size_t hash_of(address start, std::size_t bytes) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(start), bytes});
}

/// The C library then overwrites what is freed, so that a source which dies also changes.
void mark_frees(bool marks) { mallopt(M_PERTURB, marks ? 0xa5 : 0); }

bool device_has_written(const loan& lent) {
  bool has = false;
  const auto look = [&](stamp access) { has |= writes(access.kind()) && access.time() > lent.copy->start; };
  for_each_record(lent.start, lent.bytes, [&](record past) {
    look(past.write());
    for_each_reader(past, look);
  });
  return has;
}

/// A copy or set writes first, and tells the checker afterwards.
bool later_work_may_be_writing(const loan& lent) {
  return std::ranges::any_of(running_launches(), [&](const launch* other) {
    const bool is_caller = running_task != nullptr && other == running_task->get();
    return !is_caller && other->kind == work_kind::other && lent.copy->is_known_to(other->before);
  });
}

void settle(const loan& lent) {
  if (is_mapped(lent.start, lent.bytes) &&
      (hash_of(lent.start, lent.bytes) == lent.hash || device_has_written(lent) || later_work_may_be_writing(lent)))
    return;
  find({word::race, lent.copy->origin}, [&] {
    return account{{lent.copy.get()},
                   "in " + lent.copy->stream + " reads " + bytes_text(lent.bytes) +
                       ", which the host changes or frees before it waits for that copy",
                   "",
                   region_at(lent.start)};
  });
}

}  // namespace

void lend(const std::shared_ptr<launch>& copy, address start, std::size_t bytes, bool is_pageable) {
  constexpr std::size_t most = 1024;
  auto& loans = lasting<open_loans>();
  if (loans.size() == most) loans.pop_front();
  loans.push_back({copy, start, bytes, hash_of(start, bytes), is_pageable});
  if (is_pageable) mark_frees(true);
}

void cancel_loans(address start, std::size_t bytes) {
  std::erase_if(lasting<open_loans>(), [&](const loan& each) { return overlap(each.start, each.bytes, start, bytes); });
}

void end_loans() {
  auto& loans = lasting<open_loans>();
  const bool was_marking = std::ranges::any_of(loans, &loan::is_pageable);
  std::erase_if(loans, [](const loan& each) { return each.copy->is_known_to(host_clock()) && (settle(each), true); });
  if (was_marking && std::ranges::none_of(loans, &loan::is_pageable)) mark_frees(false);
}

}  // namespace lockstep::detail::cpu::checked
