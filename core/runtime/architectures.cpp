// Whether a card can run the program's kernels. Each sealed library leaves a list of its architectures in one section.
#include <algorithm>
#include <span>
#include <string>

#include "backends.hpp"

extern "C" {
[[gnu::weak, gnu::visibility("hidden")]] extern const unsigned __start_lockstep_architectures[];
[[gnu::weak, gnu::visibility("hidden")]] extern const unsigned __stop_lockstep_architectures[];
}

namespace lockstep::detail {

std::string kernels_unfit_for(unsigned card) {
  for (std::span rest(__start_lockstep_architectures, __stop_lockstep_architectures); !rest.empty();) {
    const std::span built(rest.begin(), std::ranges::find(rest, 0U));
    rest = rest.subspan(built.size() + 1);
    // A cubin serves the later cards of its generation, and the last architecture's PTX all later ones.
    const auto serves = [&](unsigned each) { return each <= card && (each / 10 == card / 10 || each == built.back()); };
    if (built.empty() || std::ranges::any_of(built, serves)) continue;
    std::string names;
    for (const unsigned each : built) names += (names.empty() ? "sm_" : ", sm_") + std::to_string(each);
    return "the program has kernels that were built only for " + names;
  }
  return "";
}

}  // namespace lockstep::detail
