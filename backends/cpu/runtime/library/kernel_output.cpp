// printf in kernels. As on a GPU, the text is held until the host next waits for the device. It comes out in the
// order of launches and blocks, whichever cores ran them.
#include <printf.h>

#include <algorithm>
#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "api/device_state.hpp"
#include "scheduler/block_scheduler.hpp"
#include "scheduler/watcher.hpp"
#include "streams/tasks.hpp"

extern "C" int __vprintf_chk(int level, const char* format, va_list arguments);

namespace lockstep::detail::cpu {
namespace {

struct held_output {
  std::mutex mutex;
  std::map<std::tuple<std::uint64_t, unsigned, unsigned, unsigned>, std::string> by_block;
  std::uint64_t launches = 0;  ///< That have printed.
};

std::atomic<std::size_t> held_bytes = 0;

held_output& held() {
  static held_output* const output = (std::atexit(flush_kernel_output), new held_output);
  return *output;
}

void hold(std::string_view text) {
  const grid_job& job = running_job();
  if (job.replayed) return;
  held_output& output = held();
  std::unique_lock lock(output.mutex);
  if (job.output_order == 0) job.output_order = ++output.launches;
  output.by_block[{job.output_order, +blockIdx.z, +blockIdx.y, +blockIdx.x}] += text;
  constexpr std::size_t most_held = std::size_t{1} << 20;
  const bool full = (held_bytes += text.size()) > most_held;
  lock.unlock();
  if (full || is_launch_blocking()) flush_kernel_output();
}

/// Returns the number of arguments, as on a GPU.
int print_in_kernel(const char* format, va_list arguments) {
  if (format == nullptr) return -1;
  const unwatched runtime;
  char* text = nullptr;
  const int length = vasprintf(&text, format, arguments);
  if (length < 0) return -2;
  hold({text, static_cast<std::size_t>(length)});
  std::free(text);
  return static_cast<int>(parse_printf_format(format, 0, nullptr));
}

}  // namespace

void flush_kernel_output() {
  if (held_bytes.load(std::memory_order_relaxed) == 0) return;
  held_output& output = held();
  const std::lock_guard lock(output.mutex);
  for (const auto& [place, text] : output.by_block) std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  output.by_block.clear();
  held_bytes = 0;
}

/// A compiled kernel's: its arguments lie one after another, each aligned to its size.
extern "C" int lockstep_device_printf(const char* format, const std::byte* packed) {
  const unwatched runtime;
  std::vector<int> types(format != nullptr ? parse_printf_format(format, 0, nullptr) : 0);
  if (!types.empty()) parse_printf_format(format, types.size(), types.data());
  std::vector<std::uint64_t> slots(types.size());
  for (std::size_t i = 0, offset = 0; i < types.size() && packed != nullptr; ++i) {
    const int plain = types[i] & ~PA_FLAG_SHORT;
    const std::size_t bytes = plain == PA_INT || plain == PA_CHAR || plain == PA_WCHAR ? 4 : 8;
    offset = (offset + bytes - 1) / bytes * bytes;
    std::memcpy(&slots[i], packed + offset, bytes);
    offset += bytes;
  }
  // On x86-64, a list whose registers are used up takes every argument from a slot in memory.
  const struct {
    unsigned integers_used, reals_used;
    void *rest, *registers;
  } list{48, 176, slots.data(), nullptr};
  va_list arguments;
  static_assert(sizeof list == sizeof arguments);
  std::memcpy(&arguments, &list, sizeof list);
  return print_in_kernel(format, arguments);
}

extern "C" int lockstep_detail_printf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int result = in_kernel() ? print_in_kernel(format, arguments) : std::vprintf(format, arguments);
  va_end(arguments);
  return result;
}

extern "C" int lockstep_detail_printf_chk(int level, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int result = in_kernel() ? print_in_kernel(format, arguments) : __vprintf_chk(level, format, arguments);
  va_end(arguments);
  return result;
}

extern "C" int lockstep_detail_puts(const char* line) {
  return in_kernel() ? lockstep_detail_printf("%s\n", line) : std::puts(line);
}

extern "C" int lockstep_detail_putchar(int character) {
  return in_kernel() ? lockstep_detail_printf("%c", character) : std::putchar(character);
}

}  // namespace lockstep::detail::cpu
