// One call of a routine, described argument by argument in BLAS's order. From that one description come its status,
// the memory that it touches, and the call of OpenBLAS.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "openblas.hpp"
#include "operands.hpp"

namespace lockstep::detail::cpu::blas {

/// Which elements of an array count.
struct shape {
  enum class storage { vector, packed, full, band };

  storage kind;
  index rows, columns;
  index below = rows, above = columns;  ///< How many diagonals.
  bool has_diagonal = true;

  static shape vector(index length) { return {storage::vector, 1, length}; }
  static shape general(index rows, index columns, cublasOperation_t op = CUBLAS_OP_N) {
    return op == CUBLAS_OP_N ? shape{storage::full, rows, columns} : shape{storage::full, columns, rows};
  }
  static shape packed(index n) { return {storage::packed, 1, n * (n + 1) / 2}; }
  static shape triangle(index n, cublasFillMode_t fill, cublasDiagType_t diagonal = CUBLAS_DIAG_NON_UNIT) {
    return band(n, n, fill, diagonal, storage::full);
  }
  static shape band(index n, index k, cublasFillMode_t fill, cublasDiagType_t diagonal = CUBLAS_DIAG_NON_UNIT,
                    storage kind = storage::band) {
    const bool lower = fill == CUBLAS_FILL_MODE_LOWER;
    return {kind, n, n, lower ? k : 0, lower ? 0 : k, diagonal == CUBLAS_DIAG_NON_UNIT};
  }

  /// The rows from the first up to the second.
  [[nodiscard]] std::pair<index, index> rows_in(index column) const;
};

/// An `input` is not read if alpha is zero. An `addend` is not if beta is, nor is what is `scaled`, which is also
/// written.
enum class role { input, addend, output, updated, scaled };

class request {
 public:
  /// Gets the scalars and arrays in their order, in working types, and a call with all the arguments.
  using body = std::function<void(std::span<const matrix>, const fortran_call&)>;

  /// `routine` is as `fortran_call` takes it.
  request(const call& made, std::string_view routine) : call_(made), routine_(routine) {}

  request& require(bool holds, status otherwise = invalid);
  /// Unless it holds, there is nothing to do.
  request& only_if(bool holds);

  /// `letters` has one for each valid value.
  request& choice(unsigned value, std::string_view letters);
  request& op(cublasOperation_t value) { return choice(value, "NTC"); }
  request& fill(cublasFillMode_t value) { return choice(value, "LU"); }
  request& side(cublasSideMode_t value) { return choice(value, "LR"); }
  request& diagonal(cublasDiagType_t value) { return choice(value, "NU"); }
  request& number(index value);
  request& depth(index value) { return require(value >= 0).number(value); }
  request& size(index value) { return depth(value).only_if(value != 0); }
  /// Of a vector, for which less than none is none.
  request& length(index value) { return only_if(value > 0).number(value); }
  request& batch(index count);

  request& value(const void* address, cudaDataType type, index count = 1);
  request& alpha(const void* address, cudaDataType type);
  request& beta(const void* address, cudaDataType type);
  request& alpha(const void* address) { return alpha(address, call_.type); }
  request& beta(const void* address) { return beta(address, call_.type); }

  /// A vector's `ld` is its increment.
  request& array(role use, matrices all, shape form);
  request& array(role use, const void* start, index ld, shape form) {
    return array(use, {start, call_.type, ld}, form);
  }
  /// One whose increment must not be zero.
  request& vector(role use, const void* start, index length, index increment) {
    return require(increment != 0).array(use, start, increment, shape::vector(length));
  }
  /// On the side that the pointer mode names. If that is the host's, the call waits.
  request& result(role use, void* address, cudaDataType type, index count = 1);
  /// The body takes the last array as it is stored.
  request& as_stored();

  status submit(body work = [](std::span<const matrix>, const fortran_call& routine) { routine.run(); });

 private:
  struct array_argument {
    role use;
    matrices all;
    shape form;
    bool on_host = false;
    bool is_converted = true;
  };

  struct argument {
    index number = 0;
    std::optional<scalar> value = std::nullopt;
    std::optional<array_argument> array = std::nullopt;
  };

  [[nodiscard]] bool reads(role use, const std::vector<dense_matrix>& values) const;
  void name_memory(const library_run& run, const std::vector<dense_matrix>& values) const;
  void run_one(index number, const std::vector<dense_matrix>& values, const body& work) const;

  call call_;
  std::string routine_;
  std::vector<argument> arguments_;
  std::optional<std::size_t> alpha_, beta_;
  index count_ = 1;
  status status_ = success;
  bool is_empty_ = false;
  bool waits_ = false;
};

}  // namespace lockstep::detail::cpu::blas
