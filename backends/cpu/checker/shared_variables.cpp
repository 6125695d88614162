// Static shared memory lies in regions of the checker's, far apart. An offset into it names a window and a place in it.
#include <algorithm>
#include <vector>

#include "baton.hpp"
#include "regions.hpp"
#include "scheduler/watcher.hpp"
#include "services.hpp"
#include "threads.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

constexpr std::size_t window_bytes = std::size_t{1} << 20;

struct windows : std::vector<address> {};

[[gnu::noinline]] void* find_shared_variable(const void* program, unsigned number, size_t bytes, size_t alignment,
                                             const char* name, const char* place) {
  void*& known = this_block->shared_variables[{program, number}];
  const region* const earlier = known != nullptr ? region_at(reinterpret_cast<address>(known)) : nullptr;
  if (earlier != nullptr && earlier->bytes == bytes && earlier->name == name)
    return known;  // Else that program has gone.
  region* const made = allocate_region(bytes, std::max<size_t>(alignment, 16), region_kind::static_shared);
  if (made == nullptr) give_up("there is no address space left for a shared variable");
  made->name = name;
  made->declared = place;
  return known = reinterpret_cast<void*>(made->start);
}

}  // namespace

void* shared_variable(const void* program, unsigned number, size_t bytes, size_t alignment, const char* name,
                      const char* place) {
  auto& recent = this_block->recent_variables[number % this_block->recent_variables.size()];
  if (recent.program == program && recent.name == name && recent.number == number) [[likely]]
    return recent.start;
  recent = {program, name, number, find_shared_variable(program, number, bytes, alignment, name, place)};
  return recent.start;
}

unsigned shared_offset(const void* pointer) {
  const unwatched checker;
  const baton held;
  auto& starts = lasting<windows>();
  const auto at = reinterpret_cast<address>(pointer);
  const auto found =
      std::ranges::find_if(starts, [&](address start) { return at - start - window_bytes / 4 < window_bytes / 2; });
  const auto window = static_cast<std::size_t>(found - starts.begin());
  if (found == starts.end()) starts.push_back(at / 4096 * 4096 - window_bytes / 2);
  return static_cast<unsigned>(window * window_bytes + (at - starts[window]));
}

void* shared_pointer(unsigned offset) {
  const unwatched checker;
  const baton held;
  const auto& starts = lasting<windows>();
  return offset / window_bytes < starts.size()
             ? reinterpret_cast<void*>(starts[offset / window_bytes] + offset % window_bytes)
             : nullptr;
}

}  // namespace lockstep::detail::cpu::checked
