// State machines that are known only at run time. They read words as those of state_machine.hpp do.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <lockstep/field/extension.hpp>
#include <lockstep/kernel/buffer.hpp>
#include <lockstep/machine/batch_layout.hpp>
#include <lockstep/machine/state_machine.hpp>

namespace lockstep::machine {

inline constexpr unsigned max_inputs = 8;
inline constexpr unsigned max_states = 64;
inline constexpr unsigned max_layers = 1U << 16;

/// What a machine's file holds.
struct description {
  std::vector<std::string> inputs;  ///< Their names: different, not empty, and at most 256 bytes each.
  unsigned states = 0;
  unsigned initial = 0;
  std::vector<unsigned> accept;
  /// `transitions[symbol][state]` is the next state, or nothing to fail.
  std::vector<std::vector<std::optional<unsigned>>> transitions;
};

/// A description that has been checked.
class table_machine {
 public:
  /// Throws `errc::bad_input`, naming the member and the place in it.
  explicit table_machine(description given);

  [[nodiscard]] const std::vector<std::string>& input_names() const { return given_.inputs; }
  [[nodiscard]] unsigned inputs() const { return static_cast<unsigned>(given_.inputs.size()); }
  /// Also the number of the state of failure.
  [[nodiscard]] unsigned states() const { return given_.states; }
  [[nodiscard]] unsigned initial() const { return given_.initial; }
  /// A bit for each state.
  [[nodiscard]] std::uint64_t accepting() const { return accepting_; }
  [[nodiscard]] bool accepts(unsigned state) const { return state < states() && (accepting_ >> state & 1) != 0; }

  [[nodiscard]] unsigned next(unsigned symbol, unsigned state) const {
    return state == states() ? state : given_.transitions.at(symbol).at(state).value_or(states());
  }

 private:
  description given_;
  std::uint64_t accepting_ = 0;
};

/// The machine that is the type M, with these names for its inputs.
template <state_machine M>
table_machine table_of(std::vector<std::string> input_names) {
  description given{std::move(input_names), M::states, M::initial, {}, {}};
  for (unsigned state = 0; state < M::states; ++state) {
    if (accepts<M>(state)) given.accept.push_back(state);
  }
  for (const auto& row : M::table.next) {
    auto& moves = given.transitions.emplace_back();
    for (const unsigned state : row) moves.push_back(state < M::states ? std::optional(state) : std::nullopt);
  }
  return table_machine(std::move(given));
}

/// The state before each layer, and after the last. `words` has one for each input, which must fit the layers.
std::vector<unsigned> trace(const table_machine& machine, std::span<const std::uint64_t> words, unsigned layers);

/// The state diagram, in Graphviz's language.
std::string draw(const table_machine& machine);

namespace detail {

/// Starts the table-driven kernel, on memory of the current backend.
void evaluate_table(const table_machine& machine, const extension<koala_bear>* points, batch_layout layout,
                    extension<koala_bear>* values, stream_view stream);
void evaluate_table(const table_machine& machine, const extension<baby_bear>* points, batch_layout layout,
                    extension<baby_bear>* values, stream_view stream);

}  // namespace detail

/// The machine's multilinear extension at each point, by a kernel that reads its table. Does not wait.
template <class F>
buffer<extension<F>> evaluate_batch(const table_machine& machine, const buffer<extension<F>>& points,
                                    batch_layout layout, stream_view stream = {}) {
  detail::require_points(points.size(), machine.inputs(), layout);
  buffer<extension<F>> values(layout.count);
  detail::evaluate_table(machine, points.data(), layout, values.data(), stream);
  return values;
}

}  // namespace lockstep::machine
