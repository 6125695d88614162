#include "filter.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include <lockstep/cpu/arithmetic/small_float.hpp>

#include "scheduler/watcher.hpp"

namespace lockstep::detail::cpu {
namespace {

using word = std::uint32_t;

float float_of(word bits) { return std::bit_cast<float>(bits); }
word bits_of(double value) { return std::bit_cast<word>(static_cast<float>(value)); }
double two_to(int exponent) { return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52); }

bool is_signed(const texel_format& format) { return format.kind == cudaChannelFormatKindSigned; }
bool gives_fractions(const texture_object& texture) { return texture.sampling.readMode == cudaReadModeNormalizedFloat; }

/// The integer that stands for 1.
int unit_of(const texel_format& format) { return (1 << (format.bits - (is_signed(format) ? 1 : 0))) - 1; }

/// The last of two or four channels is the opacity.
bool is_srgb(const texture_object& texture, unsigned channel) {
  const texel_format& format = texture.format;
  return texture.sampling.sRGB != 0 && gives_fractions(texture) && format.bits == 8 && !is_signed(format) &&
         (channel == 0 || channel + 1 < format.channels);
}

/// To `fraction_bits`, and from a tie away from zero.
double rounded_away(double value, int fraction_bits, int least_exponent) {
  const int exponent =
      std::max(static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52 & 0x7ff) - 1023, least_exponent);
  const double size = std::abs(value) * two_to(fraction_bits - exponent) + 0.5;
  return std::copysign(static_cast<double>(static_cast<std::int64_t>(size)) * two_to(exponent - fraction_bits), value);
}

/// A GPU's table has 8 significant bits.
double linear_light(word code) {
  static const auto table = [] {
    std::array<double, 256> made{};
    for (std::size_t i = 0; i < made.size(); ++i) {
      const double x = static_cast<double>(i) / 255;
      made[i] = rounded_away(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4), 7, -7);
    }
    return made;
  }();
  return table[code & 255];
}

/// An infinity or a NaN too, with its payload.
word half_as_float(word bits) {
  return (bits & 0x7c00) == 0x7c00 ? bits >> 15 << 31 | 0x7f800000 | bits << 13
                                   : std::bit_cast<word>(widen<10>(static_cast<unsigned short>(bits)));
}

word stored_channel(const texel_format& format, word bits) {
  const unsigned spare = 32 - format.bits;
  if (format.kind == cudaChannelFormatKindFloat) return spare == 0 ? bits : half_as_float(bits & 0xffff);
  return is_signed(format) ? static_cast<word>(static_cast<int>(bits << spare) >> spare) : bits << spare >> spare;
}

/// The result has 16 bits.
word blend_integers(const texel_format& format, int sum) {
  const int unit = is_signed(format) ? 32767 : 65535;
  const int whole = format.bits == 16   ? (sum + 128) >> 8
                    : is_signed(format) ? sum + (((sum >> 4) * 257 + 1024) >> 11)
                                        : (sum * 257 + 128) >> 8;
  return std::bit_cast<word>(static_cast<float>(std::max(whole, -unit)) / static_cast<float>(unit));
}

/// The texels of a quad are cut four bits below the last place of the greatest. The quads' sums are cut again, to a
/// multiple of four for the exponent. The result has the texels' own precision.
[[gnu::noinline]] word blend_floats(const texel_format& format, const weighted_quad* quads, std::size_t count,
                                    unsigned channel) {
  const bool is_half = format.bits == 16;
  const int fraction_bits = is_half ? 10 : 23, least_field = is_half ? 113 : 1;
  std::array<std::int64_t, 4> sums{};
  std::array<int, 4> fields{};
  float special = 0;
  word all_signs = 0x80000000;
  for (std::size_t q = 0; q < count; ++q) {
    const auto field_of = [&](std::size_t i) { return static_cast<int>(quads[q].texels[i][channel] >> 23 & 255); };
    fields[q] = least_field;
    for (std::size_t i = 0; i < 4; ++i) {
      if (quads[q].are_read[i] && field_of(i) == 255) special += float_of(quads[q].texels[i][channel]);
      if (quads[q].are_read[i]) all_signs &= quads[q].texels[i][channel];
      if (quads[q].weights[i] != 0) fields[q] = std::max(fields[q], field_of(i));
    }
    for (std::size_t i = 0; i < 4 && special == 0; ++i) {
      if (quads[q].weights[i] == 0 || field_of(i) == 0) continue;
      sums[q] += quads[q].weights[i] * static_cast<std::int64_t>(float_of(quads[q].texels[i][channel]) *
                                                                 two_to(fraction_bits + 4 + 127 - fields[q]));
    }
  }
  if (special != 0) return !std::isnan(special) ? std::bit_cast<word>(special) : is_half ? 0x7fffe000 : 0x7fffffff;
  const int field = *std::ranges::max_element(fields) & ~3;
  std::int64_t total = 0;
  for (std::size_t q = 0; q < count; ++q)
    total += fields[q] >= field ? sums[q] << (fields[q] - field) : sums[q] >> std::min(field - fields[q], 63);
  if (total == 0) return all_signs;
  const word result = bits_of(rounded_away(static_cast<double>(total) * two_to(field - 127 - fraction_bits - 12),
                                           fraction_bits, is_half ? -14 : -200));
  return (result & 0x7f800000) != 0 ? result : result & 0x80000000;
}

}  // namespace

texel load_texel(const texture_object& texture, const std::byte* place) {
  const texel_format& format = texture.format;
  if (watcher != nullptr) watcher->service_access(place, format.bytes(), service_use::read);
  const auto channel = [&](unsigned number) -> word {
    if (number >= format.channels) return 0;
    const std::byte* const own = place + number * format.bits / 8;
    word whole = 0;
    std::uint16_t half = 0;
    if (format.bits == 32) return std::memcpy(&whole, own, 4), whole;
    if (format.bits == 16) std::memcpy(&half, own, 2);
    return stored_channel(format, format.bits == 16 ? half : std::to_integer<word>(*own));
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

// The colour is cut to the format. For plain integers, its bits are taken as they are.
texel border_texel(const texture_object& texture) {
  const texel_format& format = texture.format;
  texel found{};
  for (unsigned channel = 0; channel < format.channels; ++channel) {
    const float colour = texture.sampling.borderColor[channel];
    word bits = std::bit_cast<word>(colour);
    if (format.kind == cudaChannelFormatKindFloat && format.bits == 16) bits = narrow<10>(colour, rounding::zero);
    if (gives_fractions(texture))
      bits =
          to_integer<int>(std::clamp<double>(colour, is_signed(format) ? -1 : 0, 1) * unit_of(format), rounding::zero);
    found[channel] = stored_channel(format, bits);
  }
  return found;
}

texel unfiltered(const texture_object& texture, texel stored) {
  for (unsigned channel = 0; channel < texture.format.channels && gives_fractions(texture); ++channel) {
    const float fraction =
        static_cast<float>(static_cast<int>(stored[channel])) / static_cast<float>(unit_of(texture.format));
    stored[channel] = bits_of(is_srgb(texture, channel) ? linear_light(stored[channel]) : std::max(fraction, -1.0F));
  }
  return stored;
}

texel blend(const texture_object& texture, const weighted_quad* quads, std::size_t count) {
  texel result{};
  for (unsigned channel = 0; channel < texture.format.channels; ++channel) {
    if (texture.format.kind == cudaChannelFormatKindFloat) {
      const word first = quads[0].texels[0][channel];
      const bool is_alone =
          count == 1 && !quads[0].are_read[1] && !quads[0].are_read[2] && std::isnormal(float_of(first));
      result[channel] = is_alone ? first : blend_floats(texture.format, quads, count, channel);
      continue;
    }
    const bool srgb = is_srgb(texture, channel);
    double sum = 0;
    for (const weighted_quad* quad = quads; quad != quads + count; ++quad) {
      for (std::size_t i = 0; i < 4; ++i)
        sum += quad->weights[i] *
               (srgb ? linear_light(quad->texels[i][channel]) : static_cast<int>(quad->texels[i][channel]));
    }
    result[channel] =
        srgb ? bits_of(rounded_away(sum / 256, 10, -14)) : blend_integers(texture.format, static_cast<int>(sum));
  }
  return result;
}

}  // namespace lockstep::detail::cpu
