// Finds each variant's copy of a case that is written in a kernel source.
#include "bodies.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include <lockstep/runtime/error.hpp>

#include "../runtime/entry.hpp"

namespace lockstep::testing::detail {
namespace {

/// Each compiler enrols the cases in an order of its own. Sorted by their types' names they agree, but for the numbers
/// of lambdas, which only rise alike.
struct sort_key {
  explicit sort_key(const char* mangled) {
    const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr),
                                                      std::free);
    for (std::string_view rest = text != nullptr ? text.get() : mangled; !rest.empty();) {
      const bool is_lambda = rest.starts_with("{lambda");
      if (!is_lambda && !rest.starts_with("$_")) {
        words += rest.front();
        rest.remove_prefix(1);
        continue;
      }
      rest.remove_prefix(is_lambda ? rest.find('#') + 1 : 2);
      numbers.push_back(std::strtoul(rest.data(), nullptr, 10));
      rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("0123456789}")));
    }
  }

  auto operator<=>(const sort_key&) const = default;

  std::string words;
  std::vector<unsigned long> numbers;
};

struct enrolled_case {
  sort_key key;
  std::size_t index;  ///< In the order of enrolment.
  body_call call;
  std::size_t body_size;
};

/// Sorted by key.
using enrolled = std::vector<enrolled_case>;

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
    if (std::ranges::equal(copies, current, {}, &enrolled_case::body_size, &enrolled_case::body_size)) continue;
    throw error(errc::bad_input, "the kernel sources have other cases, or other captures, for " +
                                     std::string(name(other)) + " than for " + std::string(name(current_variant())) +
                                     ": keep #if inside a case, and capture only types that are the same in both");
  }
  const enrolled& own = variants.at(place.variant);
  return current.at(std::ranges::find(own, place.index, &enrolled_case::index) - own.begin()).call;
}

}  // namespace

enrolment enrol(body_call call, std::size_t body_size, const char* body_type) {
  void* const library = lockstep::detail::library_under_construction;
  if (library == nullptr) return {};
  const std::scoped_lock lock(the_roll().mutex);
  enrolled& copies = the_roll().libraries[library][current_variant()];
  const enrolled_case added{sort_key(body_type), copies.size(), call, body_size};
  copies.insert(std::ranges::upper_bound(copies, added.key, {}, &enrolled_case::key), added);
  return {library, added.index, current_variant()};
}

bool run_body(const case_body& body, trial& run) {
  const std::size_t calls_before = lockstep::detail::variant_calls;
  (body.place.library == nullptr ? body.call : current_copy(body.place))(body.object, run);
  return lockstep::detail::variant_calls != calls_before;
}

}  // namespace lockstep::testing::detail
