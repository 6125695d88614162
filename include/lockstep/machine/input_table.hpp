// A machine's multilinear extension at every word of one input, with the other inputs fixed at points.
#pragma once

#include <optional>
#include <vector>

#include <lockstep/machine/sum.hpp>

namespace lockstep::machine {

inline constexpr unsigned max_table_bits = 32;

/// Coordinates and bits that an input lacks are zero.
template <class F>
struct table_problem {
  unsigned layers = 0;
  unsigned bits = 0;  ///< Of the free input's words. At most `layers`.
  /// For each input a point of at most `layers` coordinates, but nothing for the one that is free.
  std::vector<std::optional<sumcheck::point<F>>> inputs;
};

/// The 2^`bits` values, by word, in the current backend's memory. Runs in `stream`, and waits. The scratch memory grows
/// with the square root of their number. Throws `errc::bad_input`, naming the member and the cause.
template <class F>
buffer<extension<F>> input_table(const table_machine& machine, const table_problem<F>& problem,
                                 sumcheck::workspace& memory, stream_view stream = {});

namespace detail {

// The entries of the kernel library, for a problem that has been validated.
void fill_table(const table_machine& machine, const table_problem<koala_bear>& problem, extension<koala_bear>* values,
                sumcheck::workspace& memory, stream_view stream);
void fill_table(const table_machine& machine, const table_problem<baby_bear>& problem, extension<baby_bear>* values,
                sumcheck::workspace& memory, stream_view stream);

}  // namespace detail
}  // namespace lockstep::machine
