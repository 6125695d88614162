// Differential testing: runs a case on every variant, and compares the outputs with each other and with a recording.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <vector>

#include <lockstep/runtime/backend.hpp>
#include <lockstep/testing/trial.hpp>

namespace lockstep::testing {

struct options {
  /// What `trial::size` returns. A failure is tried again at smaller multiples of `size_step`.
  std::optional<std::size_t> size = {};
  std::size_t size_step = 1;
  /// The case runs under the seeds `seed`, `seed + 1`, and so on.
  std::uint64_t seed = 1;
  unsigned seeds = 1;
  /// What `trial::grid` and `trial::block` return, in turn. All must give the same outputs, unless `depends_on_shape`.
  std::vector<launch_shape> shapes = {};
  bool depends_on_shape = false;
  /// How many orders of a block's threads the first CPU variant tries: forward, reversed, then seeded ones.
  unsigned thread_orders = 3;
  /// A file to compare with too, or under LOCKSTEP_RECORD to write. Relative to LOCKSTEP_RECORDINGS, if that is set.
  std::string recording = {};
  /// Raising it makes the recording stale.
  unsigned revision = 0;
  /// Once a recording holds this many bytes of values, it keeps digests of further exact outputs.
  std::size_t recorded_bytes = 65536;
};

enum class outcome { passed, failed, skipped };

struct difference {
  std::string output;
  std::size_t count = 0;             ///< Of the elements that differ; a lower bound against a recording's digests.
  std::vector<std::size_t> indices;  ///< The first few.
};

struct [[nodiscard]] report {
  testing::outcome outcome = testing::outcome::failed;
  std::string text;
  // What repeats a failure, after shrinking, and what differs then.
  std::uint64_t seed = 0;
  std::optional<std::size_t> size;
  std::vector<difference> differences;
};

/// Prints the reports, and gives an exit status: 1 if any failed, else 77 if any was skipped or there is none, else 0.
[[nodiscard]] int conclude(const std::vector<report>& reports);

template <std::same_as<report>... Reports>
[[nodiscard]] int conclude(const Reports&... reports) {
  return conclude(std::vector<report>{reports...});
}

namespace detail {

using body_call = void (*)(const void* body, trial& run);

/// A case in a kernel source has a copy in each variant, and only its own can be named from inside one. So each copy
/// enrols when its variant's constructors run, and the copies are matched by the names of their types.
struct enrolment {
  void* library;  ///< Null outside the sealed variants.
  std::size_t index;
  lockstep::variant variant;
};

enrolment enrol(body_call call, std::size_t body_size, const char* body_type);

template <class Body>
struct copy_of {
  static void call(const void* body, trial& run) { (*static_cast<const Body*>(body))(run); }
  static const enrolment place;
};

template <class Body>
const enrolment copy_of<Body>::place = enrol(&copy_of<Body>::call, sizeof(Body), typeid(Body).name());

struct case_body {
  const void* object;
  body_call call;
  enrolment place;
  bool gpu_only;  ///< nvcc compiled it, and nothing else did.
};

report compare(std::string_view name, const case_body& body, const options& how);

template <auto Function>
struct function_body {
  void operator()(trial& run) const { Function(run); }
};

}  // namespace detail

/// Runs `body`, a lambda that takes a `trial&`, on every variant that is present. What it captures must be of types
/// that are the same in every variant. Whatever goes wrong is in the report: nothing is thrown.
template <class Body>
report compare(std::string_view name, const Body& body, const options& how = {}) {
  static_assert(
      std::is_class_v<Body> && !requires { body.target_type(); },
      "a pointer or a std::function holds one variant's code: pass a lambda, or write compare<function>(name)");
#if defined(__CUDACC__) && !defined(LOCKSTEP_KERNEL_SOURCE)
  constexpr bool gpu_only = true;
#else
  constexpr bool gpu_only = false;
#endif
  return detail::compare(name, {&body, &detail::copy_of<Body>::call, detail::copy_of<Body>::place, gpu_only}, how);
}

/// The same for a function.
template <auto Function>
report compare(std::string_view name, const options& how = {}) {
  return testing::compare(name, detail::function_body<Function>{}, how);
}

}  // namespace lockstep::testing
