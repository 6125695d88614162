// What a warp does with matrices whose elements its lanes hold: the instructions of tensor cores. Each lane posts its
// registers, all ask for the operation together, and each takes its results. Compiles as C++11.
#pragma once

#include <lockstep/cpu/qualifiers.h>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

enum class element : unsigned { f16, bf16, tf32, f32, f64, e4m3, e5m2, s8, u8, s4, u4, b1, s32 };

/// `quad_products` is PTX's shape m8n8k4 for halves, in which a warp makes four products.
enum class matrix_action : unsigned { product, quad_products, load, store, transpose };

/// Where an operand's first register goes. A register of 64 bits takes two slots. So does the address of a row, in
/// `b_slot`; the matrices that are moved come in `a_slot`.
enum matrix_slot : unsigned { a_slot = 0, b_slot = 16, c_slot = 24, result_slot = 32, matrix_slots = 40 };

/// The flags of a product. For doubles its `variant` is a `rounding` instead, and for a move whether to transpose.
enum product_variant : unsigned { saturating = 1, bits_anded = 1, a_by_columns = 1, b_by_rows = 2 };

struct matrix_operation {
  matrix_action action : 3;
  unsigned count : 3;  ///< Of B's registers, or of the matrices that are moved.
  unsigned rows : 5;   ///< Of A: 8 or 16. B has 8 columns.
  unsigned variant : 5;
  element a : 4, b : 4, c : 4, d : 4;
};

extern "C" {

void lockstep_device_post(unsigned slot, unsigned word) noexcept;
/// For all lanes of the warp. `operation` has the bits of a `matrix_operation`.
void lockstep_device_operate(unsigned operation) noexcept;
/// Valid until the warp's next operation.
unsigned lockstep_device_result(unsigned slot) noexcept;
}

}  // namespace lockstep::detail::cpu

LOCKSTEP_BOTH_SIDES_END
