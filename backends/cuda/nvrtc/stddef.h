// For NVRTC, which has the global names built in.
#pragma once

namespace std {
using size_t = decltype(sizeof 0);
using ptrdiff_t = long;
using nullptr_t = decltype(nullptr);
enum class byte : unsigned char {};
}  // namespace std
