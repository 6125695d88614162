#include "regions.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <deque>
#include <map>
#include <vector>

#include "baton.hpp"
#include "device_pages.hpp"
#include "shadow.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

constexpr std::size_t slab_bytes = 2 * chunk_bytes;

address round_up(address at, std::size_t step) { return (at + step - 1) / step * step; }

/// Slabs are private views of this file, so that their pages cost nothing until they are written.
int poison_file() {
  static const int file = [] {
    const int made = memfd_create("lockstep-poison", MFD_CLOEXEC);
    void* const view = made < 0 || ftruncate(made, slab_bytes) != 0
                           ? MAP_FAILED
                           : mmap(nullptr, slab_bytes, PROT_WRITE, MAP_SHARED | MAP_POPULATE, made, 0);
    if (view == MAP_FAILED) give_up("memfd_create gave it no memory");
    poison(reinterpret_cast<address>(view), slab_bytes);
    munmap(view, slab_bytes);
    return made;
  }();
  return file;
}

}  // namespace

/// Whole chunks of address space, from which regions are cut in order.
class slab {
 public:
  slab(std::size_t bytes, bool is_for_device)
      : bytes_(round_up(bytes, slab_bytes)),
        mapping_(mmap(nullptr, bytes_ + chunk_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (mapping_ == MAP_FAILED) return;
    const address start = round_up(reinterpret_cast<address>(mapping_), chunk_bytes);
    for (address at = start; at < start + bytes_; at += slab_bytes) {
      if (mmap(reinterpret_cast<void*>(at), slab_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE,
               poison_file(), 0) == MAP_FAILED) {
        return;
      }
    }
    next_ = start_ = start;
    claim_shadow(true, is_for_device);
    if (is_for_device) add_device_pages(start_, bytes_);
  }
  slab(const slab&) = delete;
  slab& operator=(const slab&) = delete;

  ~slab() {
    remove_device_pages(start_);
    if (start_ != 0) claim_shadow(false, false);
    if (mapping_ != MAP_FAILED) munmap(mapping_, bytes_ + chunk_bytes);
  }

  [[nodiscard]] address start() const { return start_; }

  /// Zero if it has no room for the bytes with a gap on each side.
  address cut(std::size_t bytes, std::size_t alignment, std::size_t gap) {
    const address at = round_up(next_ + gap, alignment);
    if (start_ == 0 || at + bytes + gap > start_ + bytes_) return 0;
    next_ = at + bytes + gap;
    return at;
  }

 private:
  void claim_shadow(bool claimed, bool is_for_device) const {
    for (address at = start_; at < start_ + bytes_; at += chunk_bytes) {
      chunk& shadow = chunk_of(at);
      discard_pages(reinterpret_cast<address>(&shadow), sizeof shadow);
      shadow.in_slab = claimed;
      shadow.is_for_device = is_for_device;
    }
  }

  std::size_t bytes_;
  void* mapping_;
  address start_ = 0;
  address next_ = 0;
};

namespace {

struct region_table {
  std::map<address, region> by_start;
  std::array<std::shared_ptr<slab>, 2> open_slabs;  ///< The second is for memory that only the device may touch.
  std::deque<address> freed;                        ///< Oldest first.
  std::size_t freed_bytes = 0;
};

}  // namespace

void poison(address start, std::size_t bytes) {
  static constexpr std::array<std::uint8_t, 512> pattern = [] {
    std::array<std::uint8_t, 512> made{};
    for (address at = 0; at < made.size(); ++at) made[at] = poison_at(at);
    return made;
  }();
  for_each_part(start, bytes, pattern.size(), [](address at, std::size_t count) {
    std::copy_n(&pattern[at % pattern.size()], count, reinterpret_cast<std::uint8_t*>(at));
  });
}

region* allocate_region(std::size_t bytes, std::size_t alignment, region_kind kind) {
  auto& table = lasting<region_table>();
  // Every thread may have a piece of the kernels' heap, and a page for each would be too much.
  const std::size_t gap = kind == region_kind::kernel_heap ? 64 : std::clamp(bytes, 8 * page_bytes, slab_bytes);
  std::shared_ptr<slab>& open_slab = table.open_slabs.at(kind == region_kind::device ? 1 : 0);
  std::shared_ptr<slab> home = bytes < chunk_bytes ? open_slab : nullptr;
  address start = home != nullptr ? home->cut(bytes, alignment, gap) : 0;
  if (start == 0) {
    home = std::make_shared<slab>(bytes + alignment + 2 * gap, kind == region_kind::device);
    start = home->cut(bytes, alignment, gap);
    if (start == 0) return nullptr;
    if (bytes < chunk_bytes) open_slab = home;
  }
  return &add_region({.start = start, .bytes = bytes, .kind = kind, .home = home});
}

region& add_region(region added) {
  auto& by_start = lasting<region_table>().by_start;
  // Registered memory that the program freed without unregistering it may lie here.
  if (const region* const before = region_at(added.start)) by_start.erase(before->start);
  by_start.erase(by_start.lower_bound(added.start), by_start.lower_bound(added.start + added.bytes));
  return by_start.insert_or_assign(added.start, added).first->second;
}

void remove_region(const region& known) { lasting<region_table>().by_start.erase(address{known.start}); }

void free_region(region& freed) {
  auto& table = lasting<region_table>();
  forget(freed.start, freed.bytes);
  if (freed.home == nullptr) return remove_region(freed);
  discard_pages(freed.start, freed.bytes);
  if (freed.bytes >= chunk_bytes) remove_device_pages(freed.home->start());
  freed.live = false;
  table.freed.push_back(freed.start);
  table.freed_bytes += freed.bytes;
  while (table.freed.size() > 4096 || (table.freed.size() > 1 && table.freed_bytes > std::size_t{16} << 30)) {
    table.freed_bytes -= table.by_start.extract(table.freed.front()).mapped().bytes;
    table.freed.pop_front();
  }
}

void mark_all_as_reset() {
  for (auto& [start, known] : lasting<region_table>().by_start) known.was_reset |= known.live;
}

void for_each_region(const std::function<void(const region&)>& visit) {
  for (const auto& [start, known] : lasting<region_table>().by_start) visit(known);
}

region* region_at(address at) {
  auto& by_start = lasting<region_table>().by_start;
  const auto later = by_start.upper_bound(at);
  return later != by_start.begin() && std::prev(later)->second.holds(at) ? &std::prev(later)->second : nullptr;
}

region* region_near(address at, std::size_t distance) {
  auto& by_start = lasting<region_table>().by_start;
  const auto later = by_start.upper_bound(at);
  region* nearest = nullptr;
  if (later != by_start.end() && later->first - at <= distance) {
    nearest = &later->second;
    distance = later->first - at;
  }
  if (later == by_start.begin()) return nearest;
  region& earlier = std::prev(later)->second;
  return at <= earlier.start + earlier.bytes + distance ? &earlier : nearest;
}

}  // namespace lockstep::detail::cpu::checked
