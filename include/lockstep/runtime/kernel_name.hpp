#pragma once

#include <string>
#include <string_view>

namespace lockstep::detail {

/// Cuts "k<int>" out of "const char* f() [with auto Kernel = k<int>]". Any other name is left as it is.
inline std::string kernel_name(std::string_view signature) {
  constexpr std::string_view marker = "Kernel = ";
  const std::size_t start = signature.find(marker);
  if (start == std::string_view::npos) return std::string(signature);
  signature = signature.substr(start + marker.size());
  signature.remove_suffix(1);
  if (signature.starts_with('&')) signature.remove_prefix(1);
  return std::string(signature);
}

}  // namespace lockstep::detail
