// One run of a case: where its inputs come from and its outputs go.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include <lockstep/testing/element.hpp>

namespace lockstep::testing {

/// When two floats agree. Under every rule a NaN agrees with any NaN and nothing else, and an infinity only with
/// itself.
struct float_rule {
  enum class measure { exact, ulps, tolerance };

  measure by = measure::exact;
  std::uint64_t ulps = 0;
  double absolute = 0;
  double relative = 0;
};

/// The same bits: +0 and -0 differ.
inline constexpr float_rule exact{};

/// At most `count` steps apart among the type's values. +0 and -0 are one value.
constexpr float_rule ulps(std::uint64_t count) { return {.by = float_rule::measure::ulps, .ulps = count}; }

/// |a - b| <= absolute + relative max(|a|, |b|).
constexpr float_rule tolerance(double absolute, double relative = 0) {
  return {.by = float_rule::measure::tolerance, .absolute = absolute, .relative = relative};
}

/// A `dim3`, which itself is another type on each backend.
struct extent {
  unsigned x, y, z;

  constexpr extent(unsigned x_size = 1, unsigned y_size = 1, unsigned z_size = 1) : x(x_size), y(y_size), z(z_size) {}

  template <class Dim3>
    requires(!std::is_aggregate_v<Dim3> && requires { Dim3(1U, 1U, 1U).z; })
  constexpr operator Dim3() const {
    return Dim3(x, y, z);
  }
};

struct launch_shape {
  extent grid;
  extent block;
};

namespace detail {
struct trial_state;
enum class role { input, output, scratch };
}  // namespace detail

/// The pointers that it returns are for kernels: memory of the current backend, between guard bytes, 256-byte aligned
/// and valid until the case returns. Each array has a name of its own.
class trial {
 public:
  explicit trial(detail::trial_state& state) : state_(state) {}
  trial(const trial&) = delete;
  trial& operator=(const trial&) = delete;
  ~trial() = default;

  [[nodiscard]] std::uint64_t seed() const;

  // These three throw if the case's options have no size, or no shapes.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] extent grid() const;
  [[nodiscard]] extent block() const;

  /// Values that depend on the seed and the name alone. Floats lie in [-1, 1], and other types take any value.
  template <class T>
  [[nodiscard]] std::vector<T> random(std::string_view name, std::size_t count) {
    return drawn<T>(name, count, nullptr);
  }

  /// The same, from `low` to `high` inclusive.
  template <class T>
  [[nodiscard]] std::vector<T> random(std::string_view name, std::size_t count, T low, T high) {
    static_assert(std::is_arithmetic_v<T>, "only integers, float and double have a range");
    const T range[]{low, high};
    return drawn<T>(name, count, range);
  }

  /// A copy of `values`, which kernels must leave as it is.
  template <class T>
  [[nodiscard]] const T* input(std::string_view name, const std::vector<T>& values) {
    return static_cast<T*>(place(detail::role::input, name, detail::type_of<T>(), values.size(), values.data(), exact));
  }

  template <class T>
  [[nodiscard]] const T* input(std::string_view name, std::size_t count) {
    return input(name, random<T>(name, count));
  }

  template <class T>
  [[nodiscard]] const T* input(std::string_view name, std::size_t count, T low, T high) {
    return input(name, random<T>(name, count, low, high));
  }

  /// An array that is compared when the case has returned. Kernels must write all of it: it starts with bytes that
  /// differ between runs.
  template <class T>
  [[nodiscard]] T* output(std::string_view name, std::size_t count, float_rule rule = exact) {
    return static_cast<T*>(place(detail::role::output, name, compared_type<T>(), count, nullptr, rule));
  }

  /// An output that starts as `values`.
  template <class T>
  [[nodiscard]] T* output(std::string_view name, const std::vector<T>& values, float_rule rule = exact) {
    return static_cast<T*>(place(detail::role::output, name, compared_type<T>(), values.size(), values.data(), rule));
  }

  /// Memory that is neither initialised nor compared.
  template <class T>
  [[nodiscard]] T* scratch(std::string_view name, std::size_t count) {
    return static_cast<T*>(place(detail::role::scratch, name, detail::type_of<T>(), count, nullptr, exact));
  }

  /// An output that is already on the host.
  template <class T>
  void result(std::string_view name, const std::vector<T>& values, float_rule rule = exact) {
    keep(name, compared_type<T>(), values.size(), values.data(), rule);
  }

 private:
  template <class T>
  static detail::element_type compared_type() {
    static_assert(detail::comparable<T>, "this type may hold padding or floats: make outputs of its members");
    return detail::type_of<T>();
  }

  template <class T>
  std::vector<T> drawn(std::string_view name, std::size_t count, const T* range) {
    static_assert(
        detail::number<detail::scalar_of<T>> && !std::is_enum_v<T> && !std::is_same_v<detail::scalar_of<T>, bool>,
        "random draws numbers and rows of them: build other values from those");
    std::vector<T> values(count);
    draw(name, detail::type_of<T>(), count, values.data(), range);
    return values;
  }

  void draw(std::string_view name, detail::element_type type, std::size_t count, void* values, const void* range);
  void* place(detail::role role, std::string_view name, detail::element_type type, std::size_t count,
              const void* values, float_rule rule);
  void keep(std::string_view name, detail::element_type type, std::size_t count, const void* values, float_rule rule);

  detail::trial_state& state_;
};

}  // namespace lockstep::testing
