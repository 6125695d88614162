#include "shadow.hpp"

#include <sys/mman.h>

#include <cstring>

#include "baton.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

void* reserve(std::size_t bytes) {
  void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) give_up("there is no address space left for its records");
  madvise(memory, bytes, MADV_NOHUGEPAGE);
  return memory;
}

/// Small ranges are soon used again, and keep their pages.
template <class Item>
void clear(Item* items, std::size_t count) {
  const auto start = reinterpret_cast<address>(items);
  const std::size_t bytes = count * sizeof(Item);
  if (bytes < 16 * page_bytes || !discard_pages(start, bytes)) {
    std::memset(items, 0, bytes);
    return;
  }
  const std::size_t tail = (start + bytes) % page_bytes;
  std::memset(items, 0, -start % page_bytes);
  std::memset(reinterpret_cast<void*>(start + bytes - tail), 0, tail);
}

}  // namespace

void start_shadow() { chunks = static_cast<chunk**>(reserve(chunk_count * sizeof(void*))); }

chunk& make_chunk(address at) {
  return *(chunks[at / chunk_bytes % chunk_count] = static_cast<chunk*>(reserve(sizeof(chunk))));
}

void forget(address start, std::size_t bytes) {
  for_each_part(start, bytes, chunk_bytes, [](address at, std::size_t count) {
    chunk* const known = find_chunk(at);
    if (known == nullptr) return;
    const std::size_t first = at % chunk_bytes;
    std::uint8_t seen = count > 16 * page_bytes ? state::split : 0;
    if (seen == 0) std::for_each_n(&known->states[first], count, [&](std::uint8_t bits) { seen |= bits; });
    if (seen == 0) return;
    if ((seen & state::split) != 0) clear(&known->bytes[first], count);
    discard_pages(address_of(&known->more_of_words[first / 4]), count > 16 * page_bytes ? 2 * count : 0);
    discard_pages(address_of(&known->more_of_bytes[first]), count > 16 * page_bytes ? 8 * count : 0);
    clear(&known->words[first / 4], (first + count + 3) / 4 - first / 4);
    clear(&known->states[first], count);
  });
}

bool discard_pages(address start, std::size_t bytes) {
  const address first = start + -start % page_bytes;
  const address end = (start + bytes) / page_bytes * page_bytes;
  return first < end && madvise(reinterpret_cast<void*>(first), end - first, MADV_DONTNEED) == 0;
}

}  // namespace lockstep::detail::cpu::checked
