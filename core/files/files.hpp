// Whole files in and out. Every failure throws `errc::bad_input` and names the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace lockstep::program {

inline constexpr std::size_t max_file_bytes = std::size_t{32} << 20;

/// Stops soon after `most` bytes, so the caller can refuse a file of any size quickly.
std::string read_file(const std::filesystem::path& path, std::size_t most = max_file_bytes);

/// Replaces a regular file in one step, so that a failure leaves it as it was. Writes straight to a device or pipe.
void write_file(const std::filesystem::path& path, std::string_view bytes);

void write_standard_output(std::string_view bytes);

}  // namespace lockstep::program
