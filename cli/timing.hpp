#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <vector>

namespace lockstep::program {

/// Wall times in milliseconds, in rising order.
struct timings {
  std::vector<double> sorted;

  [[nodiscard]] double quantile(double share) const {
    return sorted.at(static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1)));
  }
  [[nodiscard]] double median() const { return quantile(0.5); }
};

/// Warms up for a fifth of `budget`, then times `work` an odd number of times: for `budget`, and at least `least_runs`.
template <class Work>
timings time_runs(Work work, std::chrono::milliseconds budget, std::size_t least_runs) {
  using clock = std::chrono::steady_clock;
  work();  // Allocates and loads, which may take longer than the whole budget.
  for (const auto warm = clock::now() + budget / 5; clock::now() < warm;) work();

  timings result;
  const auto end = clock::now() + budget;
  while (result.sorted.size() < least_runs || result.sorted.size() % 2 == 0 || clock::now() < end) {
    const auto start = clock::now();
    work();
    result.sorted.push_back(std::chrono::duration<double, std::milli>(clock::now() - start).count());
  }
  std::ranges::sort(result.sorted);
  return result;
}

}  // namespace lockstep::program
