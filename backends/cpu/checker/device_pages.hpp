// While no task runs, the device's own memory is closed to the process, so that even code without instrumentation
// faults on it, as on a GPU.
#pragma once

#include <cstddef>

#include "stamp.hpp"

namespace lockstep::detail::cpu::checked {

void add_device_pages(address start, std::size_t bytes);
/// They stay open.
void remove_device_pages(address start);

bool is_device_page(address at);

void open_device_pages();

/// That takes time in proportion to the memory, so a program with much of it gets it only after some of its tasks.
void close_device_pages();

}  // namespace lockstep::detail::cpu::checked
