#include "sources.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

#include <lockstep/cpu/checked_steps.hpp>

#include "lasting.hpp"
#include "sites.hpp"

// libbacktrace comes with g++, but its header is where only g++ finds it.
extern "C" {
struct backtrace_state;
using backtrace_failure = void (*)(void* data, const char* message, int number);
backtrace_state* backtrace_create_state(const char* program, int threaded, backtrace_failure, void* data);
int backtrace_pcinfo(backtrace_state*, std::uintptr_t code,
                     int (*)(void* data, std::uintptr_t code, const char* file, int line, const char* function),
                     backtrace_failure, void* data);
int backtrace_syminfo(backtrace_state*, std::uintptr_t inside,
                      void (*)(void* data, std::uintptr_t inside, const char* name, std::uintptr_t start,
                               std::uintptr_t bytes),
                      backtrace_failure, void* data);
}

namespace lockstep::detail::cpu::checked {
namespace {

/// A program without debug information is still checked.
void ignore_failure(void* /*data*/, const char* /*message*/, int /*number*/) {}

struct debug_information {
  backtrace_state* state = backtrace_create_state(nullptr, 0, ignore_failure, nullptr);
  std::map<site, source_trail> trails;
};

/// By the file's name without its folder, which the compiler and the rewriter spell differently.
struct wait_lines : std::set<std::pair<std::string, unsigned>> {};

bool has_any(const std::string& path, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return path.find(part) != std::string::npos; });
}

bool is_library_code(const std::string& path) {
  constexpr std::string_view here = __FILE__;
  const std::string root(here.substr(0, here.rfind("backends/")));
  return has_any(path, {root + "backends/", root + "core/runtime/", root + "core/testing/", "/include/lockstep/",
                        "/include/c++/", "/usr/include/", "/lib/gcc/", "/lib/clang/", "/include/thrust/",
                        "/include/cccl/", "/sysdeps/", "/csu/", "/nptl/", "<lockstep-cc>"});
}

int add_line(void* data, address /*code*/, const char* file, int line, const char* /*function*/) {
  if (file == nullptr || line <= 0) return 0;
  auto& trail = *static_cast<source_trail*>(data);
  const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
  trail.in_thrust |= has_any(path, {"/thrust/system/", "/thrust/detail/"});
  if (is_library_code(path)) return 0;
  trail.in_wait_loop |= lasting<wait_lines>().contains({path.filename(), line});
  const std::string place = path.string() + ':' + std::to_string(line);
  if (trail.places.empty() || trail.places.back() != place) trail.places.push_back(place);
  return 0;
}

void take_symbol(void* data, address /*inside*/, const char* name, address start, address bytes) {
  if (name == nullptr) return;
  const std::unique_ptr<char, void (*)(void*)> demangled(
      std::string_view(name).starts_with("_Z") ? abi::__cxa_demangle(name, nullptr, nullptr, nullptr) : nullptr,
      std::free);
  *static_cast<std::optional<symbol>*>(data) = symbol{start, bytes, demangled != nullptr ? demangled.get() : name};
}

}  // namespace

void declare_wait_line(const char* file, unsigned line) {
  const baton held;
  lasting<wait_lines>().emplace(std::filesystem::path(file).filename(), line);
}

void reread_debug_information() { lasting<debug_information>().state = debug_information().state; }

const source_trail& trail_of(site place) {
  auto& known = lasting<debug_information>();
  const auto [entry, is_new] = known.trails.try_emplace(place);
  for (; is_new && place != 0; place = site_nodes[place].caller) {
    backtrace_pcinfo(known.state, site_nodes[place].code - 1, add_line, ignore_failure, &entry->second);
  }
  return entry->second;
}

std::string place_of(site place) {
  const std::vector<std::string>& places = trail_of(place).places;
  return places.empty() ? "" : places.front();
}

std::optional<symbol> symbol_at(address inside) {
  std::optional<symbol> found;
  backtrace_syminfo(lasting<debug_information>().state, inside, take_symbol, ignore_failure, &found);
  return found;
}

}  // namespace lockstep::detail::cpu::checked
