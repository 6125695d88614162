// Seeded values, and arrays between guards.
#include <limits>

#include <lockstep/runtime/error.hpp>

#include "scalar.hpp"
#include "trial_state.hpp"

namespace lockstep::testing {
namespace detail {
namespace {

/// On each side. A block of 1,024 threads that lacks a bounds check overruns by less, with 16-byte elements.
constexpr std::size_t guard_bytes = 16384;

/// SplitMix64. Recordings depend on every value drawn here, and the standard's distributions differ among libraries.
std::uint64_t next_word(std::uint64_t& state) {
  std::uint64_t word = state += 0x9e3779b97f4a7c15;
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

/// From 0 to `most`. One in 16 is an end of that range, where arithmetic overflows.
std::uint64_t next_up_to(std::uint64_t& state, std::uint64_t most) {
  const std::uint64_t choice = next_word(state) % 32;
  if (choice < 2) return choice * most;
  return most == std::numeric_limits<std::uint64_t>::max() ? next_word(state) : next_word(state) % (most + 1);
}

/// The bits of a scalar; those above its width are to be dropped.
std::uint64_t next_scalar(std::uint64_t& state, const element_type& type, const void* range) {
  if (type.kind == scalar_kind::field) return next_up_to(state, type.modulus - 1);
  if (!is_float(type)) {
    const std::uint64_t all = 2 * sign_bit(type) - 1;
    const std::uint64_t least = type.kind == scalar_kind::signed_integer ? sign_bit(type) : 0;
    if (range == nullptr) return least + next_up_to(state, all);
    const std::uint64_t low = load_scalar(range, type, 0);
    return low + next_up_to(state, (load_scalar(range, type, 1) - low) & all);
  }
  const std::uint64_t word = next_word(state);
  if (type.width == 2) {  // Either sign, and one of the 4,096 or 512 values below 1 that span four binades.
    const std::uint64_t below_one = type.kind == scalar_kind::brain_float ? 0x3f7f - word % 512 : 0x3bff - word % 4096;
    return (word >> 63 << 15) | below_one;
  }
  const double low = range == nullptr ? -1 : float_value(type, load_scalar(range, type, 0));
  const double high = range == nullptr ? 1 : float_value(type, load_scalar(range, type, 1));
  const double share = static_cast<double>(word >> 11) * 0x1p-53;
  const double value = std::clamp(low * (1 - share) + high * share, low, high);
  return type.width == 8 ? std::bit_cast<std::uint64_t>(value)
                         : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

bool is_range(const element_type& type, std::uint64_t low, std::uint64_t high) {
  if (type.kind == scalar_kind::signed_integer) return signed_value(type, low) <= signed_value(type, high);
  if (!is_float(type)) return low <= high;
  const double from = float_value(type, low);
  const double to = float_value(type, high);
  return std::isfinite(from) && std::isfinite(to) && from <= to;
}

[[noreturn]] void refuse_array(std::string_view name, const char* problem) {
  throw error(errc::bad_input, "\"" + std::string(name) + "\" " + problem);
}

std::string_view bytes_at(const void* values, std::size_t size) { return {static_cast<const char*>(values), size}; }

/// A sum, so that the order of a case's calls, which C++ leaves open among a launch's arguments, does not matter.
void note_input(trial_state& state, std::string_view name, const element_type& type, std::string_view bytes) {
  state.taken.input_digests[std::string(name)] +=
      type.kind == scalar_kind::opaque ? bytes.size() : digest(bytes, digest(type_name(type)));
}

void check_new(const trial_state& state, const std::string& name) {
  check_name(name);
  if (state.arrays.contains(name) || state.taken.outputs.contains(name)) refuse_array(name, "names two arrays");
}

output_values& add_output(trial_state& state, const std::string& name, const element_type& type, std::size_t count,
                          const float_rule& rule) {
  if (rule.by != float_rule::measure::exact && !is_float(type)) {
    refuse_array(name, "has no floats, so it compares exactly");
  }
  for (const double bound : {rule.absolute, rule.relative}) {
    if (!std::isfinite(bound) || bound < 0) refuse_array(name, "has a tolerance that is negative or not finite");
  }
  return state.taken.outputs[name] = {type_name(type), count, {}, {}, type, rule};
}

void copy_bytes(backend owner, void* to, const void* from, std::size_t size) {
  const auto here = std::source_location::current();
  lockstep::detail::check(owner, lockstep::detail::api_of(owner).copy(to, from, size, nullptr), "copying an array",
                          here);
  lockstep::detail::synchronize(owner, nullptr, here);
}

}  // namespace

void check_name(std::string_view name) {
  if (name.empty() || std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    throw error(errc::bad_input, "a name is empty or has a control character");
  }
}

std::string finish(trial_state& state) {
  const backend owner = current_backend();
  const auto here = std::source_location::current();
  const lockstep::detail::device_api& api = lockstep::detail::api_of(owner);
  lockstep::detail::check(owner, api.synchronize_device(), "waiting for the case's kernels", here);
  lockstep::detail::check(owner, api.take_last_error(), "a launch or call of the case", here);

  std::string damage;
  for (const auto& [name, array] : state.arrays) {
    const std::size_t each = array.type.size();
    const std::size_t size = array.count * each;
    std::string image(size + 2 * guard_bytes, '\0');
    copy_bytes(owner, image.data(), array.memory.get(), image.size());
    const std::string_view contents = std::string_view(image).substr(guard_bytes, size);
    const std::string heading = "  \"" + name + "\", of " + chars(array.count) + " elements, ";
    if (const std::size_t at = image.find_last_not_of(state.fill, guard_bytes - 1); at != std::string::npos) {
      damage +=
          heading + "had its guard bytes overwritten at index -" + chars((guard_bytes - at + each - 1) / each) + "\n";
    }
    if (const std::size_t at = image.find_first_not_of(state.fill, guard_bytes + size); at != std::string::npos) {
      damage += heading + "had its guard bytes overwritten at index " + chars((at - guard_bytes) / each) + "\n";
    }
    if (array.role == role::input && contents != array.initial) {
      const auto at = static_cast<std::size_t>(std::ranges::mismatch(contents, array.initial).in1 - contents.begin());
      damage += heading + "is an input, but was changed at index " + chars(at / each) + "\n";
    }
    if (array.role == role::output) state.taken.outputs.at(name).bytes = contents;
  }
  return damage;
}

}  // namespace detail

std::uint64_t trial::seed() const { return state_.seed; }

std::size_t trial::size() const {
  if (!state_.size) throw error(errc::bad_input, "the case asks for its size, but its options have none");
  return *state_.size;
}

extent trial::grid() const {
  if (!state_.shape) throw error(errc::bad_input, "the case asks for its grid, but its options have no shapes");
  return state_.shape->grid;
}

extent trial::block() const {
  if (!state_.shape) throw error(errc::bad_input, "the case asks for its block, but its options have no shapes");
  return state_.shape->block;
}

void trial::draw(std::string_view name, detail::element_type type, std::size_t count, void* values, const void* range) {
  using namespace detail;
  check_name(name);
  if (range != nullptr && !is_range(type, load_scalar(range, type, 0), load_scalar(range, type, 1))) {
    refuse_array(name, "has a range that is empty or not finite");
  }
  std::uint64_t stream = state_.seed;
  stream = digest(name, next_word(stream));
  for (std::size_t i = 0; i < count * type.lanes; ++i) {
    const std::uint64_t bits = next_scalar(stream, type, range);
    std::memcpy(static_cast<char*>(values) + i * type.width, &bits, type.width);
  }
  note_input(state_, name, type, bytes_at(values, count * type.size()));
}

void* trial::place(detail::role role, std::string_view name, detail::element_type type, std::size_t count,
                   const void* values, float_rule rule) {
  using namespace detail;
  const std::string key(name);
  check_new(state_, key);
  if (count > (std::size_t{1} << 46) / type.size()) refuse_array(name, "is larger than any memory");
  if (role == detail::role::output) add_output(state_, key, type, count, rule);

  const std::size_t size = count * type.size();
  const backend owner = current_backend();
  auto memory = lockstep::detail::allocate(owner, lockstep::detail::memory_kind::device, size + 2 * guard_bytes, 1);
  std::string image(size + 2 * guard_bytes, state_.fill);
  const std::string_view initial = bytes_at(values, values == nullptr ? 0 : size);
  image.replace(guard_bytes, initial.size(), initial);
  if (!initial.empty()) note_input(state_, name, type, initial);
  copy_bytes(owner, memory.get(), image.data(), image.size());

  char* const start = static_cast<char*>(memory.get()) + guard_bytes;
  state_.arrays[key] = {role, type, count, std::string(role == detail::role::input ? initial : ""), std::move(memory)};
  return start;
}

void trial::keep(std::string_view name, detail::element_type type, std::size_t count, const void* values,
                 float_rule rule) {
  const std::string key(name);
  detail::check_new(state_, key);
  detail::add_output(state_, key, type, count, rule).bytes = detail::bytes_at(values, count * type.size());
}

}  // namespace lockstep::testing
