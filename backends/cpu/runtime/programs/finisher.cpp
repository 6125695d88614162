#include "finisher.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <atomic>
#include <span>

#include <lockstep/cpu/processor.hpp>

#include "cache.hpp"
#include "installation.hpp"
#include "process.hpp"

namespace lockstep::detail::cpu {
namespace {

using support::strings;
using support::operator+;  // NOLINT(misc-unused-using-decls): it misses operators

/// A run of the finisher. What it writes holds as long as neither it nor the processor changes.
class finishing {
 public:
  finishing(std::span<const unit_image> units, const strings& request) : units_(units) {
    const auto tool = support::find_installed(support::private_folder() / "lockstep-finish", units[0].bin);
    if (!tool) throw std::runtime_error("lockstep-finish was not found; LOCKSTEP_PREFIX names Lockstep's installation");
    command_ = strings{*tool} + request + strings{"-o", "output"};
    key = strings{support::stamp_of(*tool), processor_name()} + request;
    for (const unit_image& each : units) key.emplace_back(each.digest);
  }

  /// Also stores the result.
  [[nodiscard]] std::string run() const {
    const support::work_folder work;
    strings command = command_;
    for (const unit_image& each : units_)
      work.write(command.emplace_back(std::to_string(command.size())), each.to_bytes());
    const support::outcome outcome = support::run_in(work, command);
    const std::optional<std::string> made = support::contents_of(work / "output");
    if (!outcome.succeeded || !made) throw std::runtime_error("lockstep-finish failed:\n" + outcome.output);
    cache.store(key, {*made});
    return *made;
  }

  [[nodiscard]] std::string result() const {
    const std::optional<strings> found = cache.find(key);
    return found ? found->front() : run();
  }

  const support::disk_cache cache;
  strings key;

 private:
  std::span<const unit_image> units_;
  strings command_;
};

/// The loader knows a library by its path, and a descriptor's number is used again. So each load spells its path anew.
std::string fresh_path(int descriptor) {
  static std::atomic<std::size_t> loads = 0;
  std::string path = "/proc/" + support::fs::read_symlink("/proc/self").string() + "/fd/";  // A debugger reads it too.
  for (std::size_t number = ++loads; number != 0; number /= 2) path += number % 2 != 0 ? "./" : ".//";
  return path + std::to_string(descriptor);
}

/// Null on failure. `library` is what the file starts with.
const void* load(support::descriptor& file, std::string_view library) {
  const bool is_for_debugger = library.find(".debug_line") != std::string::npos;
  // Whoever reads the symbols of all libraries opens this path later, and had better find no file than another one.
  constexpr int seldom_used = 900;
  const support::descriptor high(is_for_debugger ? -1 : fcntl(file.number(), F_DUPFD_CLOEXEC, seldom_used));
  void* const loaded = dlopen(fresh_path(high.number() >= 0 ? high.number() : file.number()).c_str(), RTLD_NOW);
  if (loaded == nullptr) return nullptr;
  if (is_for_debugger) file.leave_open();
  void* const table = dlsym(loaded, "lockstep_code");
  // A masked load of a constant never faults its page in, and costs a hundred cycles each time that the page is absent.
  if (Dl_info module{}; table != nullptr && dladdr(table, &module) != 0)
    madvise(module.dli_fbase, static_cast<char*>(table) - static_cast<char*>(module.dli_fbase), MADV_POPULATE_READ);
  return table;
}

}  // namespace

std::string chosen_isa() {
  std::string best =
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq")
          ? "avx512"
      : __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2") ? "avx2"
                                                                                                          : "baseline";
  std::string named = support::environment_variable("LOCKSTEP_CPU_ISA");
  if (named.empty() || named == "auto") return best;
  if (named == best || named == "baseline" || (named == "avx2" && best == "avx512")) return named;
  throw std::runtime_error("LOCKSTEP_CPU_ISA is '" + named + "', but the best that this processor has is '" + best +
                           "'");
}

std::string link_units(const std::vector<unit_image>& units) { return finishing(units, {"link"}).result(); }

std::string coverage_points_of(const unit_image& unit) { return finishing({&unit, 1}, {"points"}).result(); }

// A profiler can name the code only if it lies in a file. So that is the cache's, wherever code may run from there.
const void* finish(const unit_image& program, const strings& request) {
  const finishing job({&program, 1}, request);
  std::string library;
  const auto from_cache = [&]() -> const void* {
    support::descriptor entry = job.cache.open_entry(job.key);
    const std::optional<strings> found = job.cache.find(job.key, entry);
    return found ? load(entry, library = found->front()) : nullptr;
  };
  const void* table = from_cache();
  if (library.empty()) {
    library = job.run();
    table = from_cache();
  }
  if (table != nullptr) return table;

  support::descriptor file(memfd_create("lockstep-kernel", MFD_CLOEXEC));
  if (file.number() < 0 || !file.write_all(library)) support::fail_to("hold a kernel in memory");
  table = load(file, library);
  if (table == nullptr) throw std::runtime_error(dlerror());
  return table;
}

}  // namespace lockstep::detail::cpu
