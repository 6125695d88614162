#include "move_graph.hpp"

#include <bit>
#include <numeric>

namespace lockstep::machine::detail {

static_assert(2 * (max_states << max_inputs) <= UINT16_MAX, "a link's number must fit");

move_graph::move_graph(const table_machine& machine, unsigned word_bits) {
  const unsigned states = machine.states();
  const unsigned symbols = 1U << machine.inputs();
  const unsigned lists_in_flow = states << std::popcount(word_bits);
  std::vector<std::array<unsigned, 2>> lists;  // For each move, by flow, the list that its link is in.
  for (unsigned base = 0, pattern = 0; base < symbols; ++base) {
    if ((base & ~word_bits) != 0) continue;
    for (unsigned from = 0; from < states; ++from) {
      std::uint64_t reached = 0;
      for (unsigned symbol = base; symbol < symbols; ++symbol) {
        if ((symbol & word_bits) != base) continue;
        const unsigned to = machine.next(symbol, from);
        if (to == states || (reached >> to & 1) != 0) continue;
        reached |= std::uint64_t{1} << to;
        moves.push_back(
            {static_cast<std::uint8_t>(base), static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)});
        lists.push_back({pattern * states + to, lists_in_flow + pattern * states + from});
      }
    }
    ++pattern;
  }

  link_starts.resize(2 * lists_in_flow + 1);
  for (const auto& both : lists) ++link_starts[both[0]], ++link_starts[both[1]];
  std::partial_sum(link_starts.begin(), link_starts.end(), link_starts.begin());
  links.resize(2 * moves.size());
  for (std::size_t number = 0; number < moves.size(); ++number) {
    links[--link_starts[lists[number][0]]] = {static_cast<std::uint16_t>(number), moves[number].from};
    links[--link_starts[lists[number][1]]] = {static_cast<std::uint16_t>(number), moves[number].to};
  }
}

template <class F>
std::vector<extension<F>> accepting_weights(const table_machine& machine, const fixed_points<F>& points, range layers) {
  std::vector<extension<F>> after(machine.states() + 1);  // The last is failure's.
  for (unsigned state = 0; state < machine.states(); ++state) {
    if (machine.accepts(state)) after[state] = extension<F>::one();
  }
  for (unsigned layer = layers.end; layer-- > layers.begin;) {
    sumcheck::point<F> z;
    for (const auto* fixed : points)
      z.push_back(fixed == nullptr ? extension<F>{} : sumcheck::detail::coordinate(*fixed, layer));
    std::vector<extension<F>> before(after.size());
    for (unsigned symbol = 0; symbol < 1U << machine.inputs(); ++symbol) {
      const extension<F> weight = sumcheck::detail::eq(symbol, z);
      for (unsigned state = 0; state < machine.states() && weight != extension<F>{}; ++state) {
        before[state] = before[state] + after[machine.next(symbol, state)] * weight;
      }
    }
    after = std::move(before);
  }
  after.pop_back();
  return after;
}

template sumcheck::point<koala_bear> accepting_weights(const table_machine&, const fixed_points<koala_bear>&, range);
template sumcheck::point<baby_bear> accepting_weights(const table_machine&, const fixed_points<baby_bear>&, range);

}  // namespace lockstep::machine::detail
