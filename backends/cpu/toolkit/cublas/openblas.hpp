// OpenBLAS, through its Fortran interface, where every argument is an address. So one call serves all types.
#pragma once

#include <array>
#include <deque>
#include <string>

#include "numbers.hpp"

namespace lockstep::detail::cpu::blas {

/// Loads it, or else says why it cannot.
bool load_openblas();

class fortran_call {
 public:
  /// In `name`, a `?` stands for the type's letter, and a `%` for that of its real part if it is complex.
  fortran_call(std::string name, cudaDataType type);

  /// A letter is passed in the same way.
  fortran_call& operator<<(index number) { return *this << &numbers_.emplace_back(static_cast<int>(number)); }
  fortran_call& operator<<(const void* address);
  fortran_call& operator<<(matrix whole) { return *this << whole.start << whole.ld; }

  template <class Result = void>
  Result run() const {
    return [&]<std::size_t... Each>(std::index_sequence<Each...>) {
      return reinterpret_cast<Result (*)(decltype(+arguments_[Each])...)>(routine_)(arguments_[Each]...);
    }(std::make_index_sequence<most_arguments>());
  }

 private:
  static constexpr std::size_t most_arguments = 16;

  void* routine_;
  std::array<const void*, most_arguments> arguments_;
  std::size_t count_ = 0;
  std::deque<int> numbers_;
};

}  // namespace lockstep::detail::cpu::blas
