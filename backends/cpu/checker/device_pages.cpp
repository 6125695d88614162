#include "device_pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <map>

#include "baton.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

struct page_table {
  std::map<address, std::size_t> ranges;
  std::size_t bytes = 0;
  bool is_closed = true;
  std::size_t credit = std::size_t{8} << 30;  ///< The bytes that may yet be closed.
};

void protect(address start, std::size_t bytes, bool closed) {
  if (mprotect(reinterpret_cast<void*>(start), bytes, closed ? PROT_NONE : PROT_READ | PROT_WRITE) != 0 && !closed)
    give_up("the system will not open the device's memory");
}

void protect_all(page_table& table, bool closed) {
  if (std::exchange(table.is_closed, closed) == closed) return;
  for (const auto& [start, bytes] : table.ranges) protect(start, bytes, closed);
}

}  // namespace

void add_device_pages(address start, std::size_t bytes) {
  auto& table = lasting<page_table>();
  table.ranges.emplace(start, bytes);
  table.bytes += bytes;
  if (table.is_closed) protect(start, bytes, true);
}

void remove_device_pages(address start) {
  auto& table = lasting<page_table>();
  if (const auto removed = table.ranges.extract(start)) {
    table.bytes -= removed.mapped();
    protect(start, removed.mapped(), false);
  }
}

bool is_device_page(address at) {
  const auto& ranges = lasting<page_table>().ranges;
  const auto later = ranges.upper_bound(at);
  return later != ranges.begin() && at - std::prev(later)->first < std::prev(later)->second;
}

void open_device_pages() { protect_all(lasting<page_table>(), false); }

void close_device_pages() {
  auto& table = lasting<page_table>();
  table.credit += std::size_t{8} << 20;
  if (table.is_closed || table.credit < table.bytes) return;
  table.credit -= table.bytes;
  protect_all(table, true);
}

}  // namespace lockstep::detail::cpu::checked
