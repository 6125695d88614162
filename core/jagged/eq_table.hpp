// Tables of eq(i, z), the weights that turn a sum over an array into its multilinear extension at z.
#pragma once

#include <lockstep/field/planes.hpp>
#include <lockstep/kernel/grid.hpp>

namespace lockstep::jagged::detail {

using lockstep::detail::pack_word;
using lockstep::detail::planes;

/// `product` times eq(i, z) over the lowest `bits` bits, for each i of a pack. `z` is by bit.
template <class F>
__device__ __forceinline__ extension<packed<F>> times_eq(extension<packed<F>> product, pack_word i,
                                                         const extension<F>* z, unsigned bits) {
  for (unsigned bit = 0; bit < bits; ++bit) {
    const extension<packed<F>> set = broadcast(z[bit]);
    product = product * select(lockstep::detail::mask_of_bit(i, bit), set, extension<packed<F>>::one() - set);
  }
  return product;
}

/// Entry `lead` + i is `scale` times eq(i, z) for i below 2^`bits`, and all others are zero.
template <class F>
struct eq_table {
  planes<F> entries;
  unsigned length;
  unsigned lead;  ///< A multiple of 32.
  unsigned bits;  ///< At least 5, so that no pack holds both kinds of entry.
  const extension<F>* z;
  extension<F> scale;

  __device__ __forceinline__ planes<F> from_zero() const { return entries + lead; }
};

template <class F>
struct eq_tables {
  eq_table<F> tables[5];

  [[nodiscard]] LOCKSTEP_INLINE std::size_t packs() const {
    std::size_t count = 0;
    for (const eq_table<F>& table : tables) count += packs_for(table.length);
    return count;
  }
};

template <class F>
__global__ void fill_eq_tables(const __grid_constant__ eq_tables<F> all) {
  for (std::size_t pack : grid_items(all.packs())) {
    const eq_table<F>* table = all.tables;
    for (; pack >= packs_for(table->length); ++table) pack -= packs_for(table->length);
    const auto first = static_cast<std::uint32_t>(pack * pack_width - table->lead);
    extension<packed<F>> entry{};
    if (first >> table->bits == 0) {
      entry =
          times_eq(broadcast(table->scale), pack_word{first} + lockstep::detail::pack_offsets(), table->z, table->bits);
    }
    table->entries.store(pack * pack_width, entry);
  }
}

}  // namespace lockstep::jagged::detail
