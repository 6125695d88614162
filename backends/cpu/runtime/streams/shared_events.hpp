// Events that several processes have. They share a page that counts the recordings: those made, and those that have
// run.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "memory/sharing.hpp"

namespace lockstep::detail::cpu {

class shared_event {
 public:
  struct counts {
    std::atomic<std::uint64_t> made, done;
  };

  shared_event(counts* page, const shared_range& owners) : range(owners), page_(page) {}
  shared_event(const shared_event&) = delete;
  shared_event& operator=(const shared_event&) = delete;
  ~shared_event() { unmap_shared(page_, page_bytes); }

  /// The number of the latest recording, and of a new one.
  [[nodiscard]] std::uint64_t latest() const { return page_->made; }
  std::uint64_t begin() { return ++page_->made; }

  void finish(std::uint64_t recording);
  [[nodiscard]] bool has_finished(std::uint64_t recording) const { return page_->done >= recording; }
  void wait(std::uint64_t recording) const;

  const shared_range range;

 private:
  counts* page_;
};

std::shared_ptr<shared_event> make_shared_event();

}  // namespace lockstep::detail::cpu
