#include "sources.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "baton.hpp"
#include "findings.hpp"
#include "scheduler/watcher.hpp"
#include "sites.hpp"

// libbacktrace comes with g++, but its header is where only g++ finds it.
extern "C" {
struct backtrace_state;
using backtrace_failure = void (*)(void* data, const char* message, int number);
backtrace_state* backtrace_create_state(const char* program, int threaded, backtrace_failure, void* data);
int backtrace_pcinfo(backtrace_state*, std::uintptr_t code,
                     int (*)(void* data, std::uintptr_t code, const char* file, int line, const char* function),
                     backtrace_failure, void* data);
int backtrace_syminfo(backtrace_state*, std::uintptr_t code,
                      void (*)(void* data, std::uintptr_t code, const char* name, std::uintptr_t start, std::uintptr_t),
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

struct hidden_functions : std::set<address> {};

bool has_any(const std::string& path, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return path.find(part) != std::string::npos; });
}

bool is_library_code(const std::string& path) {
  constexpr std::string_view here = __FILE__;
  const std::string root(here.substr(0, here.rfind("backends/")));
  return has_any(path, {root + "backends/", root + "core/runtime/", root + "core/testing/", "/include/lockstep/",
                        "/include/c++/", "/usr/include/", "/lib/gcc/", "/lib/clang/", "/include/thrust/", "/sysdeps/",
                        "/csu/", "/nptl/", "/cccl/"});
}

int add_line(void* data, address /*code*/, const char* file, int line, const char* /*function*/) {
  if (file == nullptr || line <= 0) return 0;
  auto& trail = *static_cast<source_trail*>(data);
  const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
  if (is_library_code(path)) return 0;
  const std::string place = path.string() + ':' + std::to_string(line);
  if (trail.places.empty() || trail.places.back() != place) trail.places.push_back(place);
  return 0;
}

Dl_info module_of(const void* code) {
  Dl_info found{};
  if (dladdr(code, &found) == 0 || found.dli_fname == nullptr) found = {"", nullptr, nullptr, nullptr};
  return found;
}

struct host_frame {
  source_trail& trail;
  const char* symbol = nullptr;
  address start = 0;
  bool has_lines = false;
};

void add_function(const host_frame& frame, address code) {
  if (has_any(module_of(reinterpret_cast<void*>(code)).dli_fname, {"/liblockstep", "/libc.so", "/ld-"})) return;
  const std::unique_ptr<char, void (*)(void*)> plain(abi::__cxa_demangle(frame.symbol, nullptr, nullptr, nullptr),
                                                     std::free);
  const std::string name = plain != nullptr ? plain.get() : frame.symbol;
  if (name != "_start" && !has_any(name.substr(0, name.find('(')), {"lockstep"}))
    frame.trail.places.push_back(name + '+' + hex(code + 1 - frame.start));
}

void add_host_lines(source_trail& trail, backtrace_state* state, address code) {
  host_frame frame{trail};
  const auto name = [](void* data, address /*code*/, const char* symbol, address start, address /*bytes*/) {
    static_cast<host_frame*>(data)->symbol = symbol;
    static_cast<host_frame*>(data)->start = start;
  };
  const auto add = [](void* data, address at, const char* file, int line, const char* function) {
    static_cast<host_frame*>(data)->has_lines |= file != nullptr;
    return add_line(&static_cast<host_frame*>(data)->trail, at, file, line, function);
  };
  backtrace_syminfo(state, code, name, ignore_failure, &frame);
  if (lasting<hidden_functions>().contains(frame.start)) return;
  backtrace_pcinfo(state, code, add, ignore_failure, &frame);
  if (!frame.has_lines && frame.symbol != nullptr) add_function(frame, code);
}

void add_device_lines(source_trail& trail, const source_place* place) {
  trail.in_cub |= has_any(place->file, {"/cub/block/", "/cub/warp/", "/cub/thread/"});
  for (; place != nullptr; place = place->inlined_at)
    add_line(&trail, 0, place->file, static_cast<int>(place->line), nullptr);
}

}  // namespace

const source_trail& trail_of(site place) {
  auto& known = lasting<debug_information>();
  const auto [entry, is_new] = known.trails.try_emplace(place);
  for (; is_new && place != 0; place = site_nodes[place].caller) {
    const source_place* const on_device = device_place_of(place);
    on_device != nullptr ? add_device_lines(entry->second, on_device)
                         : add_host_lines(entry->second, known.state, site_nodes[place].code - 1);
  }
  return entry->second;
}

void hide_function(address start) { lasting<hidden_functions>().insert(start); }

bool is_device_code(address at, const source_place* own) {
  const Dl_info module = module_of(reinterpret_cast<const void*>(at));
  const std::string path = module.dli_fname;
  return path.starts_with("/proc/") || has_any(path, {"/liblockstep"}) ||
         (module.dli_fbase != nullptr && module.dli_fbase == module_of(own).dli_fbase);
}

bool is_runtime_at_work(const void* code) {
  std::array<void*, 16> frames{};
  auto* const end = frames.begin() + backtrace(frames.data(), frames.size());
  const auto* const caller = std::find_if(std::find(frames.begin(), end, code), end, [](const void* each) {
    return !has_any(module_of(each).dli_fname, {"/libc.so"});
  });
  return caller != end && module_of(*caller).dli_fbase == module_of(static_cast<const void*>(&watcher)).dli_fbase;
}

std::string place_of(site place) {
  const std::vector<std::string>& places = trail_of(place).places;
  return places.empty() ? "" : places.front();
}

}  // namespace lockstep::detail::cpu::checked
