#include "finisher.hpp"

#include <dlfcn.h>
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
using support::operator+;

/// What the finisher writes for these units, as long as neither it nor the processor changes.
std::string finisher_output(std::span<const unit_image> units, const strings& request) {
  const auto tool = support::find_installed(support::private_folder() / "lockstep-finish", units[0].bin);
  if (!tool) throw std::runtime_error("lockstep-finish was not found; LOCKSTEP_PREFIX names Lockstep's installation");
  strings key = strings{support::stamp_of(*tool), processor_name()} + request;
  for (const unit_image& each : units) key.emplace_back(each.digest);
  const support::disk_cache cache;
  if (const std::optional<strings> found = cache.find(key); found && found->size() == 1) return found->front();

  const support::work_folder work;
  strings command = strings{*tool} + request + strings{"-o", "output"};
  for (const unit_image& each : units)
    work.write(command.emplace_back(std::to_string(command.size())), each.to_bytes());
  const support::outcome outcome = support::run_in(work, command);
  const std::optional<std::string> made = support::contents_of(work / "output");
  if (!outcome.succeeded || !made) throw std::runtime_error("lockstep-finish failed:\n" + outcome.output);
  cache.store(key, {*made});
  return *made;
}

/// The loader knows a library by its path, and a descriptor's number is used again. So each load spells its path anew.
std::string fresh_path(int descriptor) {
  static std::atomic<std::size_t> loads = 0;
  std::string path = "/proc/" + support::fs::read_symlink("/proc/self").string() + "/fd/";  // A debugger reads it too.
  for (std::size_t number = ++loads; number != 0; number /= 2) path += number % 2 != 0 ? "./" : ".//";
  return path + std::to_string(descriptor);
}

}  // namespace

std::string chosen_isa() {
  const std::string best =
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq")
          ? "avx512"
      : __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2") ? "avx2"
                                                                                                          : "baseline";
  const std::string named = support::environment_variable("LOCKSTEP_CPU_ISA");
  if (named.empty() || named == "auto") return best;
  if (named == best || named == "baseline" || (named == "avx2" && best == "avx512")) return named;
  throw std::runtime_error("LOCKSTEP_CPU_ISA is '" + named + "', but the best that this processor has is '" + best +
                           "'");
}

std::string link_units(const std::vector<unit_image>& units) { return finisher_output(units, {"link"}); }

// It is loaded from memory, so what runs is what was checked, whatever becomes of the cache.
const void* finish(const unit_image& program, const strings& request) {
  const std::string library = finisher_output({&program, 1}, request);
  support::descriptor file(memfd_create("lockstep-kernel", MFD_CLOEXEC));
  if (file.number() < 0 || !file.write_all(library)) support::fail_to("hold a kernel in memory");
  void* const loaded = dlopen(fresh_path(file.number()).c_str(), RTLD_NOW);
  const void* const table = loaded != nullptr ? dlsym(loaded, "lockstep_code") : nullptr;
  if (table == nullptr) throw std::runtime_error(dlerror());
  if (library.find(".debug_line") != std::string::npos) file.leave_open();
  return table;
}

}  // namespace lockstep::detail::cpu
