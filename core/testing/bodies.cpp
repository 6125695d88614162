// Finds each variant's copy of a case that is written in a kernel source.
#include "bodies.hpp"

#include <map>
#include <mutex>

#include <lockstep/runtime/error.hpp>

#include "../runtime/entry.hpp"

namespace lockstep::testing::detail {
namespace {

struct enrolled {
  std::vector<body_call> calls;
  std::vector<std::size_t> body_sizes;
};

struct roll {
  std::mutex mutex;
  std::map<void*, std::map<variant, enrolled>> libraries;
};

roll& the_roll() {
  static roll only;
  return only;
}

body_call current_copy(const enrolment& place) {
  lockstep::detail::lockstep_detail_enter(*static_cast<lockstep::detail::sealed_library*>(place.library));
  const std::scoped_lock lock(the_roll().mutex);
  std::map<variant, enrolled>& variants = the_roll().libraries.at(place.library);
  const enrolled& current = variants[current_variant()];
  for (const auto& [other, copies] : variants) {
    if (copies.body_sizes == current.body_sizes) continue;
    throw error(errc::bad_input, "the kernel sources have other cases, or other captures, for " +
                                     std::string(name(other)) + " than for " + std::string(name(current_variant())) +
                                     ": keep #if inside a case, and capture only types that are the same in both");
  }
  return current.calls.at(place.index);
}

}  // namespace

enrolment enrol(body_call call, std::size_t body_size) {
  void* const library = lockstep::detail::library_under_construction;
  if (library == nullptr) return {};
  const std::scoped_lock lock(the_roll().mutex);
  enrolled& copies = the_roll().libraries[library][current_variant()];
  copies.calls.push_back(call);
  copies.body_sizes.push_back(body_size);
  return {library, copies.calls.size() - 1};
}

bool run_body(const case_body& body, trial& run) {
  const std::size_t calls_before = lockstep::detail::variant_calls;
  (body.place.library == nullptr ? body.call : current_copy(body.place))(body.object, run);
  return lockstep::detail::variant_calls != calls_before;
}

}  // namespace lockstep::testing::detail
