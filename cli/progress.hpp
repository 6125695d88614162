// Shows long work on standard error, if that is a terminal.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <cstdio>

namespace lockstep::program {

/// One line, which is wiped at the end. `total` counts field elements: work on few of them shows nothing.
class progress {
 public:
  progress(const char* label, std::uint64_t total)
      : label_(label), total_(total), shown_(total >= std::uint64_t{1} << 22 && isatty(STDERR_FILENO) != 0) {
    if (shown_) std::fprintf(stderr, "\r%s", label_);
  }
  progress(const progress&) = delete;
  progress& operator=(const progress&) = delete;
  ~progress() {
    if (shown_) std::fputs("\r\033[K", stderr);
  }

  void advance(std::uint64_t count) {
    const std::uint64_t before = percent();
    done_ += count;
    if (shown_ && percent() != before) std::fprintf(stderr, "\r%s %d%%", label_, static_cast<int>(percent()));
  }

 private:
  [[nodiscard]] std::uint64_t percent() const { return 100 * done_ / total_; }

  const char* label_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  bool shown_;
};

}  // namespace lockstep::program
