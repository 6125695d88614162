#include "on_device.hpp"

#include <lockstep/jagged/machine.hpp>
#include <lockstep/machine/batch.hpp>
#include <lockstep/machine/less_than.hpp>

using namespace lockstep;
using jagged_machine = jagged::jagged_machine;
using less_than = machine::less_than;

template <class F>
using list = std::vector<extension<F>>;

template <class M>
std::vector<std::uint8_t> run_on_device(const std::vector<machine::words<M>>& words, unsigned layers) {
  const buffer on_device(words);
  return machine::run_batch<M>(on_device, layers).to_host();
}

template <class M, class F>
list<F> evaluate_on_device(const std::vector<list<F>>& points, unsigned layers) {
  const machine::batch_layout layout{points.size(), layers};
  list<F> coordinates(points.size() * M::inputs * layers);
  for (std::size_t point = 0; point < points.size(); ++point) {
    for (unsigned k = 0; k < points[point].size(); ++k) {
      coordinates.at(layout.index(point, k / layers, k % layers)) = points[point][k];
    }
  }
  const buffer on_device(coordinates);
  return machine::evaluate_batch<M>(on_device, layout).to_host();
}

template std::vector<std::uint8_t> run_on_device(const std::vector<machine::words<jagged_machine>>&, unsigned);
template std::vector<std::uint8_t> run_on_device(const std::vector<machine::words<less_than>>&, unsigned);
template list<koala_bear> evaluate_on_device<jagged_machine>(const std::vector<list<koala_bear>>&, unsigned);
template list<baby_bear> evaluate_on_device<jagged_machine>(const std::vector<list<baby_bear>>&, unsigned);
template list<koala_bear> evaluate_on_device<less_than>(const std::vector<list<koala_bear>>&, unsigned);
