// What the translator of PTX and the bodies for f16 and bf16 agree on.
#pragma once

namespace lockstep::detail::cpu {

enum class half_update : unsigned { sum, least, greatest };

}  // namespace lockstep::detail::cpu
