#include "environment.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <sstream>

#include "system.hpp"

namespace lockstep::detail::cpu {
namespace {

std::optional<unsigned> whole_number(const std::string& text) {
  unsigned number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<unsigned> count_in(const char* variable, unsigned most) {
  const std::string text = support::environment_variable(variable);
  if (text.empty()) return {};
  if (const auto count = whole_number(text); count && *count >= 1 && *count <= most) return count;
  throw std::runtime_error(std::string(variable) + " is '" + text + "', but must be a number from 1 to " +
                           std::to_string(most));
}

/// As nvidia-smi would write it.
std::string uuid_text(unsigned installed_device) {
  std::string text = "GPU";
  for (std::size_t at = 0; const char byte : uuid_of(installed_device).bytes) {
    if (at == 0 || at == 4 || at == 6 || at == 8 || at == 10) text += '-';
    for (const int shift : {4, 0}) text += "0123456789abcdef"[byte >> shift & 15];
    ++at;
  }
  return text;
}

/// By its number, or by a start of its UUID that no other has.
std::optional<unsigned> device_named(const std::string& name, unsigned installed) {
  if (const auto number = whole_number(name)) return *number < installed ? number : std::nullopt;
  std::optional<unsigned> found;
  for (unsigned each = 0; each < installed && name.starts_with("GPU-"); ++each) {
    if (!uuid_text(each).starts_with(name)) continue;
    if (found) return {};
    found = each;
  }
  return found;
}

/// As in CUDA, the list ends at the first entry that names no device.
std::vector<unsigned> listed_devices(const std::string& list, unsigned installed) {
  std::vector<unsigned> devices;
  std::istringstream entries(list);
  for (std::string entry; std::getline(entries >> std::ws, entry, ',');) {
    const std::optional<unsigned> device = device_named(entry.erase(entry.find_last_not_of(' ') + 1), installed);
    if (!device) break;
    if (std::ranges::count(devices, *device) != 0)
      throw std::runtime_error("CUDA_VISIBLE_DEVICES is '" + list + "', which names a device twice");
    devices.push_back(*device);
  }
  return devices;
}

device_environment read_environment() try {
  constexpr unsigned most_multiprocessors = 1024;
  device_environment read;
  read.card = &support::chosen_card();
  read.multiprocessors = count_in("LOCKSTEP_MULTIPROCESSORS", most_multiprocessors).value_or(read.multiprocessors);
  const std::optional<unsigned> installed = count_in("LOCKSTEP_DEVICES", most_devices);
  read.installed = installed.value_or(1);
  read.visible.resize(read.installed);
  std::iota(read.visible.begin(), read.visible.end(), 0U);
  // By itself, CUDA_VISIBLE_DEVICES is meant for the machine's real cards.
  if (const char* const list = std::getenv("CUDA_VISIBLE_DEVICES"); list != nullptr && installed)
    read.visible = listed_devices(list, read.installed);
  if (read.visible.empty()) read.status = cudaErrorNoDevice;
  return read;
} catch (const std::runtime_error& failure) {
  std::fprintf(stderr, "lockstep: %s\n", failure.what());
  return {.status = cudaErrorInitializationError, .visible = {}};
}

}  // namespace

const device_environment& environment() {
  static const device_environment& read = *new device_environment(read_environment());
  return read;
}

cudaUUID_t uuid_of(unsigned installed_device) {
  cudaUUID_t uuid{};
  std::memcpy(uuid.bytes, "    lockstep cpu", sizeof uuid.bytes);
  uuid.bytes[0] = static_cast<char>(installed_device);
  return uuid;
}

}  // namespace lockstep::detail::cpu
