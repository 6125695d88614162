#include "machine_kernels.hpp"

#include <lockstep/lockstep.hpp>

using namespace lockstep;

namespace {

constexpr unsigned turns = 64;
constexpr unsigned chains = 4;

__global__ void noise(element* elements, std::size_t count) {
  for (const std::size_t i : grid_items(count)) {
    for (unsigned k = 0; k < 4; ++k) {
      const std::uint64_t mixed = (4 * i + k + 1) * 0x9e3779b97f4a7c15;
      elements[i].c[k] = koala_bear::from_canonical(static_cast<std::uint32_t>(mixed * mixed >> 32));
    }
  }
}

/// Independent chains hide a product's latency. As in a machine's layer, they share their right-hand factor.
LOCKSTEP_STAGE void multiply_pack(element* values, std::size_t count, std::size_t pack) {
  const auto factor = load_packed(values, count, pack);
  extension<packed<koala_bear>> chain[chains]{factor};
  for (unsigned k = 1; k < chains; ++k) chain[k] = chain[k - 1] + factor;
  LOCKSTEP_ROLLED
  for (unsigned turn = 0; turn < turns; ++turn) {
    LOCKSTEP_UNROLL
    for (auto& link : chain) link = link * factor;
  }
  store_packed(values, count, pack, chain[0] + chain[1] + chain[2] + chain[3]);
}

__global__ void products(element* values, std::size_t count) {
  for (const std::size_t pack : grid_items(packs_for(count))) multiply_pack(values, count, pack);
}

}  // namespace

void fill_with_noise(buffer<element>& elements) {
  launch<noise>(resident<noise>(elements.size()), elements.data(), elements.size());
}

template <class M>
void evaluate_as_type(const element* points, machine::batch_layout layout, element* values) {
  constexpr auto kernel = machine::detail::evaluate_kernel<M, koala_bear>;
  launch<kernel>(resident<kernel>(packs_for(layout.count)), points, layout, values);
}

template void evaluate_as_type<machine::less_than>(const element*, machine::batch_layout, element*);
template void evaluate_as_type<jagged::jagged_machine>(const element*, machine::batch_layout, element*);

std::size_t multiply(buffer<element>& values) {
  launch<products>(resident<products>(packs_for(values.size())), values.data(), values.size());
  return values.size() * turns * chains;
}
