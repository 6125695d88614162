#include "library_calls.hpp"

#include "baton.hpp"
#include "memory/segments.hpp"
#include "races.hpp"
#include "sites.hpp"

namespace lockstep::detail::cpu::checked {

void watch_library_call(const char* name, stream_name stream, const std::function<void(const admission&)>& run) {
  struct library_block : watched_block {
    library_block() : watched_block(1) { threads[0].block = this; }
  };
  watched_block& own = lasting<library_block>();
  own.work = std::make_shared<launch>();
  own.work->kernel = name;
  own.work->is_library = true;
  own.work->stream = stream;
  const site place = unwound_site();
  submit(*own.work);
  own.begin(0);
  run([&](const memory_use& memory) {
    for (std::size_t i = 0; i < memory.count; ++i) {
      const access made{reinterpret_cast<address>(memory.start) + i * memory.pitch, memory.width,
                        memory.writes ? use::write : use::read, place};
      if (!check_access(own.threads[0], made) && segment_of(memory.start) != segment::read_only) return false;
    }
    return true;
  });
  finish(*own.work);
  report_suspects();
}

}  // namespace lockstep::detail::cpu::checked
