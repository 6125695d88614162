#include "environment.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <sstream>

#include "system.hpp"

namespace lockstep::detail::cpu {
namespace {

std::optional<unsigned> count_in(const char* variable, unsigned most) {
  const std::string text = support::environment_variable(variable);
  if (text.empty()) return {};
  unsigned count = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr == end && count >= 1 && count <= most) return count;
  throw std::runtime_error(std::string(variable) + " is '" + text + "', but must be a number from 1 to " +
                           std::to_string(most));
}

/// By its number, or by a start of its UUID that no other has.
std::optional<unsigned> device_named(const std::string& name, unsigned installed) {
  if (unsigned number = 0; std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc())
    return number < installed ? std::optional(number) : std::nullopt;
  std::optional<unsigned> found;
  for (unsigned each = 0; each < installed && name.size() > std::strlen("GPU-"); ++each) {
    if (!uuid_text(each).starts_with(name)) continue;
    if (found) return {};
    found = each;
  }
  return found;
}

/// As in CUDA, the list ends at the first entry that names no device.
cudaError_t read_visible(const std::string& list, device_environment& into) {
  std::vector<unsigned> devices;
  std::istringstream entries(list);
  for (std::string entry; std::getline(entries >> std::ws, entry, ',');) {
    const std::optional<unsigned> device = device_named(entry.erase(entry.find_last_not_of(' ') + 1), into.installed);
    if (!device) break;
    if (std::ranges::count(devices, *device) != 0) {
      std::fprintf(stderr, "lockstep: CUDA_VISIBLE_DEVICES is '%s', which names a device twice\n", list.c_str());
      return cudaErrorInvalidDevice;
    }
    devices.push_back(*device);
  }
  into.visible = devices;
  return devices.empty() ? cudaErrorNoDevice : cudaSuccess;
}

device_environment read_environment() try {
  constexpr unsigned most_multiprocessors = 1024;
  device_environment read;
  read.card = &support::chosen_card();
  read.multiprocessors = count_in("LOCKSTEP_MULTIPROCESSORS", most_multiprocessors).value_or(read.multiprocessors);
  const std::optional<unsigned> installed = count_in("LOCKSTEP_DEVICES", most_devices);
  read.installed = installed.value_or(1);
  // By itself, CUDA_VISIBLE_DEVICES is meant for the machine's real cards.
  if (const char* const list = std::getenv("CUDA_VISIBLE_DEVICES"); list != nullptr && installed) {
    read.status = read_visible(list, read);
  } else {
    for (unsigned each = 0; each < read.installed; ++each) read.visible.push_back(each);
  }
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

std::string uuid_text(unsigned installed_device) {
  std::string text = "GPU";
  for (std::size_t at = 0; const char byte : uuid_of(installed_device).bytes) {
    if (at == 0 || at == 4 || at == 6 || at == 8 || at == 10) text += '-';
    for (const int shift : {4, 0}) text += "0123456789abcdef"[byte >> shift & 15];
    ++at;
  }
  return text;
}

std::optional<std::array<unsigned, 3>> read_bus_id(const char* id) {
  std::array<unsigned, 3> read{};
  const int parts = id == nullptr ? 0 : std::sscanf(id, "%x:%x:%x", read.data(), &read[1], &read[2]);
  if (parts < 2) return {};
  return parts == 2 ? std::array{0U, read[0], read[1]} : read;  // The domain may be left out.
}

}  // namespace lockstep::detail::cpu
