#include "formats.hpp"

#include <lockstep/cpu/unsupported.hpp>

extern "C" cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t lockstep::detail::cpu::read_format(const cudaChannelFormatDesc* given, texel_format& format) {
  if (given == nullptr) return cudaErrorInvalidValue;
  const auto [x, y, z, w, kind] = *given;
  if (kind == cudaChannelFormatKindNV12 || (kind >= cudaChannelFormatKindUnsignedBlockCompressed1 &&
                                            kind <= cudaChannelFormatKindUnsignedNormalized1010102)) {
    reach_lacking("a compressed, planar or packed format of texels is not supported on the CPU");
    return cudaErrorNotSupported;
  }
  format = {y == 0 ? 1U : z == 0 ? 2U : 4U, static_cast<unsigned>(x), kind};
  bool is_valid = (x == 16 || x == 32 || (x == 8 && kind != cudaChannelFormatKindFloat)) &&
                  (y == 0 ? z == 0 : y == x) && (z == 0 || z == x) && w == z;
  if (static_cast<unsigned>(kind) > cudaChannelFormatKindFloat) {
    // Unsigned and then signed; in each 8 and then 16 bits; in each 1, 2 and 4 channels.
    const unsigned place = static_cast<unsigned>(kind) - cudaChannelFormatKindUnsignedNormalized8X1;
    is_valid &= place < 12 && format.channels == 1U << place % 3 && format.bits == 8U << place / 3 % 2;
    format.kind = place < 6 ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindSigned;
    format.is_normalised = true;
  }
  return is_valid ? cudaSuccess : cudaErrorInvalidChannelDescriptor;
}
