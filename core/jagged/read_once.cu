// The floor of a pass over the data: reading it.
#include <lockstep/jagged/reduction.hpp>
#include <lockstep/kernel/bulk.hpp>
#include <lockstep/kernel/grid.hpp>

#include "../sumcheck/staging.hpp"

namespace lockstep::jagged::detail {
namespace {

using namespace lockstep::detail;

/// A core, like a GPU's thread, reads faster from several places at once.
constexpr unsigned streams = 4;

__global__ void add_words(const std::uint32_t* words, std::size_t count, unsigned* total) {
  __shared__ unsigned block_total;
  if (threadIdx.x == 0) block_total = 0;
  __syncthreads();
  const std::size_t runs = count / (std::size_t{streams} * run_words);
  pack_word sum{0U};
  for (const std::size_t run : grid_items(runs)) {
    LOCKSTEP_UNROLL
    for (unsigned stream = 0; stream < streams; ++stream) {
      pack_word packs[run_packs];
      load_packs(words + (stream * runs + run) * run_words, packs);
      for (const pack_word pack : packs) sum = sum + pack;
    }
  }
  auto own = static_cast<unsigned>(pack_total(sum));
  const std::size_t done = runs * streams * run_words;
  for (const std::size_t word : grid_items(count - done)) own += words[done + word];
  atomicAdd(&block_total, own);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, block_total);
}

}  // namespace

std::uint32_t read_once(std::span<const std::uint32_t> words, workspace& memory) {
  staging staged({});
  const auto total = staged.mirror<unsigned>();
  staged.reserve(memory);
  staged.upload();
  launch<add_words>(resident<add_words>(words.size() / run_words), words.data(), words.size(), staged.device(total));
  return *staged.download(total);
}

}  // namespace lockstep::jagged::detail
