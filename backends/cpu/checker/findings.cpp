#include "findings.hpp"

#include <fnmatch.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <utility>

#include "baton.hpp"
#include "results.hpp"
#include "sources.hpp"
#include "system.hpp"

namespace lockstep::detail::cpu::checked {
namespace {

constexpr std::array<std::string_view, 14> words = {
    "race",    "out of bounds", "uninitialized",  "use after free", "host pointer", "device pointer",  "misaligned",
    "barrier", "mask",          "refused launch", "leak",           "same value",   "skipped barrier", "unchecked"};

struct finding {
  word kind;
  checker::report made;
  std::string identity;            ///< The same for the instances of a template, and for either order of two accesses.
  std::vector<std::string> names;  ///< What a suppression may match.
};

struct ledger {
  std::set<fault_key> found;
  std::set<std::string> printed;
  std::set<std::pair<word, site>> excused;
  std::vector<std::pair<site, finding>> waiting;
  std::vector<checker::report> untaken;
};

/// Each has a word or `*`, and a pattern.
struct suppression_list : std::vector<std::pair<std::string, std::string>> {};

/// Read at the program's end, when another thread may hold the baton for ever.
std::atomic<std::size_t> untaken_count = 0;

std::array<unsigned, 3> coordinates_of(std::uint64_t number, dim3 size) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

std::string text_of(const std::array<unsigned, 3>& index) {
  return '(' + std::to_string(index[0]) + ", " + std::to_string(index[1]) + ", " + std::to_string(index[2]) + ')';
}

/// Adds a line with the place, and some for its callers. Returns the place.
std::string add_trail(finding& found, const std::string& lead, site place) {
  const std::vector<std::string>& places = trail_of(place).places;
  std::string& text = found.made.text;
  text += "  " + lead + "at " + (places.empty() ? "an unknown place" : places.front()) + '\n';
  for (std::size_t i = 1; i < std::min<std::size_t>(places.size(), 5); ++i)
    text += "    called from " + places[i] + '\n';
  found.names.insert(found.names.end(), places.begin(), places.end());
  return place_of(place);
}

void add_launch(finding& found, const launch* work) {
  if (work == nullptr || work->stream.empty()) return;
  const std::string lead = "    in " + work->stream;
  work->kind == work_kind::kernel ? void(add_trail(found, lead.substr(2) + ", launched ", work->origin))
                                  : void(found.made.text += lead + '\n');
}

std::string side_of(const launch* work, const std::string& place, site origin) {
  std::string side = place + ' ' + (work != nullptr ? work->kernel.substr(0, work->kernel.find('<')) : "");
  for (const std::string& each : trail_of(origin).places) side += ' ' + each;
  return side;
}

finding written_up(fault_key key, const account& told) {
  finding found{key.kind, {}, {}, {}};
  checker::report& made = found.made;
  made.word = words.at(static_cast<std::size_t>(key.kind));
  made.text = (key.kind >= word::same_value ? "lockstep: warning: " : "lockstep: ") + made.word + ": " +
              told.who.text() + ' ' + told.deed + '\n';
  const launch* const work = told.who.work;
  const launch* const other = told.other_actor.work;
  if (work != nullptr) {
    made.kernel = work->kernel;
    made.block = coordinates_of(told.who.block, work->grid);
    made.thread = coordinates_of(told.who.rank, work->block);
    if (place_of(key.place).empty()) key.place = work->origin;  // A library's kernel.
  }
  if (other != nullptr && place_of(key.other_place).empty()) key.other_place = other->origin;
  const bool is_apart = other != nullptr && other != work;
  made.place = add_trail(found, "", key.place);
  if (is_apart) add_launch(found, work);
  if (!told.other.empty()) made.other_place = add_trail(found, told.other + ' ', key.other_place);
  if (is_apart) add_launch(found, other);
  for (const launch* each : {work, other}) {
    if (each != nullptr) found.names.push_back(each->kernel);
  }
  const std::set<std::string> sides{side_of(work, made.place, key.origin),
                                    side_of(is_apart ? other : work, made.other_place, key.other_origin)};
  found.identity = made.word + '\n' + *sides.begin() + '\n' + *sides.rbegin();
  if (told.memory == nullptr) return found;
  made.allocation_place = told.memory->declared;
  if (!made.allocation_place.empty()) made.text += "  declared at " + made.allocation_place + '\n';
  if (told.memory->allocated != 0) made.allocation_place = add_trail(found, "allocated ", told.memory->allocated);
  return found;
}

/// A pattern stands for a whole kernel's name, with or without its template's arguments; or for the end of a path, with
/// or without its line.
bool matches(const std::string& pattern, const std::string& name) {
  for (const char* const start : {"", "*/"}) {
    for (const char* const end : {"", "<*", ":[0-9]*", "+0x*"}) {
      if (fnmatch((start + pattern + end).c_str(), name.c_str(), 0) == 0) return true;
    }
  }
  return false;
}

bool is_suppressed(const finding& found) {
  return std::ranges::any_of(lasting<suppression_list>(), [&](const auto& rule) {
    return (rule.first == "*" || rule.first == found.made.word) &&
           std::ranges::any_of(found.names, [&](const std::string& name) { return matches(rule.second, name); });
  });
}

void print(const finding& found) {
  auto& book = lasting<ledger>();
  const std::string as_race = "race" + found.identity.substr(found.made.word.size());
  if (found.kind == word::same_value && book.printed.contains(as_race)) return;
  if (is_suppressed(found) || !book.printed.insert(found.identity).second) return;
  const checker::report& made = found.made;
  const bool is_warning = found.kind >= word::same_value;
  std::fputs(made.text.c_str(), stderr);
  add_result({is_warning ? "warning" : "error", made.word, made.place, made.other_place, made.text});
  if (is_warning) return;
  book.untaken.push_back(made);
  ++untaken_count;
}

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

[[noreturn]] void refuse_suppressions(const std::string& cause) {
  std::fprintf(stderr, "lockstep: %s\n", cause.c_str());
  add_result({"error", "suppressions", "", "", "lockstep: " + cause + '\n'});
  std::_Exit(2);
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
  constexpr std::array others = {"a stream's work", "", "", "a copy", "a set", "an allocation", "a stream"};
  if (work->kind == work_kind::free && work->stream.empty()) return "the host";
  if (work->kind == work_kind::library_call) return work->kernel;
  if (work->kind != work_kind::kernel) return others.at(static_cast<std::size_t>(work->kind));
  return "kernel " + work->kernel + ", block " + text_of(coordinates_of(block, work->grid)) + ", thread " +
         text_of(coordinates_of(rank, work->block));
}

void find(fault_key key, const std::function<account()>& tell, site suspect) {
  auto& book = lasting<ledger>();
  if (!book.found.insert(key).second) return;
  const finding made = written_up(key, tell());
  suspect == 0 ? print(made) : book.waiting.push_back({suspect, made});
}

void excuse(word kind, site suspect) { lasting<ledger>().excused.emplace(kind, suspect); }

bool is_excused(word kind, site suspect) { return lasting<ledger>().excused.contains({kind, suspect}); }

void report_suspects() {
  for (const auto& [suspect, each] : std::exchange(lasting<ledger>().waiting, {})) {
    if (!is_excused(each.kind, suspect)) print(each);
  }
}

std::string hex(std::uint64_t value) {
  std::ostringstream text;
  text << "0x" << std::hex << value;
  return text.str();
}

std::string bytes_text(std::size_t bytes) { return std::to_string(bytes) + (bytes == 1 ? " byte" : " bytes"); }

std::string region_text(const region& memory) {
  constexpr std::array kinds = {"a buffer",
                                "a managed buffer",
                                "a pinned buffer",
                                "registered memory",
                                "a kernel's allocation",
                                "the variable",
                                "a pool's part",
                                "a local variable",
                                "a shared variable's member",
                                "the shared variable",
                                "the dynamic shared memory"};
  const bool is_identifier = memory.kind == region_kind::variable || memory.is_shared();
  const std::string name = memory.name.empty() ? "" : is_identifier ? ' ' + memory.name : " '" + memory.name + '\'';
  return kinds.at(static_cast<std::size_t>(memory.kind)) + name + " of " + bytes_text(memory.bytes);
}

std::string deed_of(const actor& who, use kind) {
  if (who.work->kind == work_kind::allocation) return "provides them";
  if (kind == use::block_atomic_write) return "updates them atomically for its own block";
  return is_atomic(kind) ? "touches them atomically" : writes(kind) ? "writes them" : "reads them";
}

std::string access_text(use kind, address at, std::size_t bytes, const region* memory) {
  const std::string deed = (kind == use::block_atomic_write ? "updates, atomically for its own block, "
                            : kind == use::atomic_write     ? "atomically updates "
                            : writes(kind)                  ? "writes "
                                                            : "reads ") +
                           bytes_text(bytes);
  if (memory == nullptr) return deed + " at " + hex(at);
  return deed + " at offset " + std::to_string(static_cast<std::intptr_t>(at - memory->start)) + " of " +
         region_text(*memory);
}

void read_suppressions() {
  const std::string path = support::environment_variable("LOCKSTEP_CHECK_SUPPRESSIONS");
  if (path.empty()) return;
  std::ifstream file(path);
  std::size_t number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    line = trimmed(line);
    if (line.empty() || line.front() == '#') continue;
    const std::size_t colon = line.find(':');
    const std::string kind = trimmed(line.substr(0, colon));
    const std::string pattern = colon != std::string::npos ? trimmed(line.substr(colon + 1)) : "";
    std::string where = path + ':' + std::to_string(number) + ": ";
    if (pattern.empty()) refuse_suppressions(where + "a suppression is a word, a colon and a pattern");
    if (kind != "*" && std::ranges::count(words, kind) == 0)
      refuse_suppressions(where.append("the checker has no word '").append(kind) + '\'');
    lasting<suppression_list>().emplace_back(kind, pattern);
  }
  if (!file.eof()) refuse_suppressions("cannot read the suppressions in " + path);
}

bool has_reports() { return untaken_count != 0; }

std::vector<checker::report> take_reports() {
  if (untaken_count.exchange(0) != 0) add_result({"taken", "", "", "", ""});
  return std::exchange(lasting<ledger>(), {}).untaken;
}

void fail_if_reported(int status) {
  const std::size_t count = untaken_count;
  if (count == 0) return;
  std::fprintf(stderr, "lockstep: the checker made %zu report%s\n", count, count == 1 ? "" : "s");
  if (status % 256 != 0) return;
  std::cout.flush();
  std::fflush(nullptr);
  _exit(EXIT_FAILURE);
}

}  // namespace lockstep::detail::cpu::checked
