// A kernel with faults to order, and what the kit's tests share.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include <lockstep/runtime/backend.hpp>
#include <lockstep/testing/compare.hpp>

enum class fault {
  none,
  wrong_on_baseline,  ///< Every element from index 37 on whose index is odd.
  wrong_everywhere,   ///< Element 700.
  skips_the_last,
  writes_past_the_end,
  writes_before_the_start,
  reads_past_the_end,
  changes_its_input,
  needs_even_blocks,
  lacks_a_barrier,
  is_refused,
};

/// Sets "out" to each element of "in" plus the one before it. Needs a size; `shape` is one-dimensional.
void neighbour_sums(lockstep::testing::trial& t, fault planted, lockstep::testing::launch_shape shape = {4, 64});

/// Two cases that live in the kernel source. If each variant runs its own copy of both, baseline's output differs.
lockstep::testing::report compare_compilations();

inline bool on_baseline() { return lockstep::current_variant() == lockstep::variant::baseline; }

inline bool says(const lockstep::testing::report& found, const std::string& text) {
  return found.text.find(text) != std::string::npos;
}

/// Sets an environment variable until the end of the scope.
class setting {
 public:
  setting(const char* name, const char* value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value, 1);
  }
  setting(const setting&) = delete;
  setting& operator=(const setting&) = delete;
  ~setting() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};
