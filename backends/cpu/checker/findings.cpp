#include "findings.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <set>
#include <sstream>
#include <utility>

#include "baton.hpp"
#include "sources.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

constexpr std::array words = {"race",         "out of bounds", "uninitialized", "use after free",
                              "host pointer", "misaligned",    "barrier",       "mask"};

struct suspected {
  word kind;
  site suspect;
  checker::report made;
};

struct ledger {
  std::set<fault_key> found;
  std::set<std::array<std::string, 3>> printed;
  std::set<std::pair<word, site>> excused;
  std::vector<suspected> waiting;
  std::vector<checker::report> untaken;
};

/// Read at the program's end, when another thread may hold the baton for ever.
std::atomic<std::size_t> untaken_count = 0;

std::array<unsigned, 3> coordinates_of(std::uint64_t number, dim3 size) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

std::string text_of(const std::array<unsigned, 3>& index) {
  return '(' + std::to_string(index[0]) + ", " + std::to_string(index[1]) + ", " + std::to_string(index[2]) + ')';
}

std::string bytes_text(std::size_t bytes) { return std::to_string(bytes) + (bytes == 1 ? " byte" : " bytes"); }

/// Adds a line with the place, and some for its callers. Returns the place.
std::string add_trail(std::string& text, const std::string& lead, site place) {
  const std::vector<std::string>& places = trail_of(place).places;
  text += "  " + lead + "at " + (places.empty() ? "an unknown place" : places.front()) + '\n';
  for (std::size_t i = 1; i < std::min<std::size_t>(places.size(), 5); ++i)
    text += "    called from " + places[i] + '\n';
  return place_of(place);
}

checker::report written_up(fault_key key, const account& told) {
  checker::report made{};
  made.word = words.at(static_cast<std::size_t>(key.kind));
  made.text = "lockstep: " + made.word + ": " + told.who.text() + ' ' + told.deed + '\n';
  if (const launch* const work = told.who.work) {
    made.kernel = work->kernel;
    made.block = coordinates_of(told.who.block, work->grid);
    made.thread = coordinates_of(told.who.rank, work->block);
    if (place_of(key.place).empty()) key.place = work->origin;  // A library's kernel.
  }
  made.place = add_trail(made.text, "", key.place);
  if (!told.other.empty()) made.other_place = add_trail(made.text, told.other + ' ', key.other_place);
  if (told.memory == nullptr) return made;
  made.allocation_place = told.memory->declared;
  if (!made.allocation_place.empty()) made.text += "  declared at " + made.allocation_place + '\n';
  if (told.memory->allocated != 0) made.allocation_place = add_trail(made.text, "allocated ", told.memory->allocated);
  return made;
}

void print(const checker::report& made) {
  auto& book = lasting<ledger>();
  const auto [low, high] = std::minmax(made.place, made.other_place);
  if (!book.printed.insert({made.word, low, high.empty() ? made.kernel : high}).second) return;
  std::fputs(made.text.c_str(), stderr);
  book.untaken.push_back(made);
  ++untaken_count;
}

}  // namespace

void give_up(const char* cause) {
  std::fprintf(stderr, "lockstep: the checker cannot go on: %s\n", cause);
  std::abort();
}

actor actor::of(stamp access) {
  const block_name name = block_at(access.time());
  return {name.work, name.number, access.rank()};
}

std::string actor::text() const {
  if (work == nullptr) return "the host";
  if (work->kernel.empty()) return "a copy or set";
  if (work->is_library) return work->kernel;
  return "kernel " + work->kernel + ", block " + text_of(coordinates_of(block, work->grid)) + ", thread " +
         text_of(coordinates_of(rank, work->block));
}

void find(fault_key key, const std::function<account()>& tell, site suspect) {
  auto& book = lasting<ledger>();
  if (!book.found.insert(key).second) return;
  const checker::report made = written_up(key, tell());
  suspect == 0 ? print(made) : book.waiting.push_back({key.kind, suspect, made});
}

void excuse(word kind, site suspect) { lasting<ledger>().excused.emplace(kind, suspect); }

bool is_excused(word kind, site suspect) { return lasting<ledger>().excused.contains({kind, suspect}); }

void report_suspects() {
  for (const suspected& each : std::exchange(lasting<ledger>().waiting, {})) {
    if (!is_excused(each.kind, each.suspect)) print(each.made);
  }
}

std::string hex(std::uint64_t value) {
  std::ostringstream text;
  text << "0x" << std::hex << value;
  return text.str();
}

std::string region_text(const region& memory) {
  constexpr std::array kinds = {
      "a buffer",      "a managed buffer",     "a pinned buffer",          "registered memory", "a kernel's allocation",
      "the variable ", "the shared variable ", "the dynamic shared memory"};
  return kinds.at(static_cast<std::size_t>(memory.kind)) + memory.name + " of " + bytes_text(memory.bytes);
}

std::string access_text(use kind, address at, std::size_t bytes, const region* memory) {
  const std::string deed = (kind == use::atomic_write ? "atomically updates "
                            : writes(kind)            ? "writes "
                                                      : "reads ") +
                           bytes_text(bytes);
  if (memory == nullptr) return deed + " at " + hex(at);
  return deed + " at offset " + std::to_string(static_cast<std::intptr_t>(at - memory->start)) + " of " +
         region_text(*memory);
}

std::vector<checker::report> take_reports() {
  untaken_count = 0;
  return std::exchange(lasting<ledger>(), {}).untaken;
}

void fail_at_exit() {
  on_exit(
      [](int status, void* /*data*/) {
        const std::size_t count = untaken_count;
        if (count == 0) return;
        std::fprintf(stderr, "lockstep: the checker made %zu report%s\n", count, count == 1 ? "" : "s");
        if (status % 256 != 0) return;
        std::cout.flush();
        std::fflush(nullptr);
        _exit(EXIT_FAILURE);
      },
      nullptr);
}

}  // namespace lockstep::detail::cpu::checked
