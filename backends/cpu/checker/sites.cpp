#include "sites.hpp"

#include <execinfo.h>

#include <map>

#include "baton.hpp"
#include "scheduler/block_scheduler.hpp"
#include "threads.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

struct site_index : std::map<std::pair<site, address>, site> {};

site site_count = 1;

}  // namespace

site intern_site(site caller, address code) {
  const unwatched checker;
  auto& index = lasting<site_index>();
  if (const auto found = index.find({caller, code}); found != index.end()) return found->second;
  if (site_count == site_nodes.size()) return caller;
  site_nodes[site_count] = {code, caller, site_nodes[caller].depth + 1};
  return index[{caller, code}] = site_count++;
}

bool has_room_below(site caller) { return site_nodes[caller].depth < 48 && site_count < site_nodes.size() / 2; }

site unwound_site() {
  if (this_block != nullptr && in_kernel()) return this_block->threads[thread_rank()].calls_at;
  std::array<void*, 40> frames{};
  site found = 0;
  for (int frame = backtrace(frames.data(), frames.size()); frame-- > 0;) {
    found = site_at(found, reinterpret_cast<address>(frames[frame]));
  }
  return found;
}

}  // namespace lockstep::detail::cpu::checked
