// The host's sources of copies that it has not waited for. A change to one shows in its contents, with no need to see
// the host's accesses.
#pragma once

#include "timeline.hpp"

namespace lockstep::detail::cpu::checked {

void lend(const std::shared_ptr<launch>& copy, address start, std::size_t bytes, bool is_pageable);

/// Something that the checker has seen changes these bytes.
void cancel_loans(address start, std::size_t bytes);

/// Looks at those whose copies the host has now waited for.
void end_loans();

}  // namespace lockstep::detail::cpu::checked
