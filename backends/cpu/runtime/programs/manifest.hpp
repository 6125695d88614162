// What the runtime learns of device code without reading it.
//
// A unit is the device code of one source. A program is one unit, or all the relocatable ones of a module, linked.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail::cpu {

struct manifest {
  struct parameter {
    std::size_t offset;  ///< In the buffer of arguments.
    std::size_t bytes;
  };

  struct kernel {
    std::string name;
    std::string title;  ///< What diagnostics call it.
    std::vector<parameter> parameters;
    std::size_t argument_alignment = 1;
    std::size_t max_threads = 0;
    std::size_t static_shared_bytes = 0;
  };

  /// A pointer in a variable's first value. Its bytes there hold the distance from the symbol.
  struct relocation {
    std::size_t offset;
    std::size_t symbol;
  };

  enum class storage : std::size_t { function, device, constant, managed };

  /// A variable, or a function whose address is taken.
  struct symbol {
    std::string name;
    std::string title;
    std::string place;
    storage kind = storage::device;
    std::size_t bytes = 0;
    std::size_t alignment = 1;
    std::string first_value;  ///< The rest is zero.
    std::vector<relocation> relocations;
  };

  std::size_t architecture = 0;  ///< That of `__CUDA_ARCH__`.
  std::size_t cubin = 0;         ///< What nvcc would have assembled that for; 0 for PTX.
  std::size_t oldest_card = 0;   ///< That could run it.
  std::vector<kernel> kernels;
  std::vector<symbol> symbols;

  [[nodiscard]] std::string to_bytes() const;
  static manifest from_bytes(std::string_view bytes);
};

/// The views are into the bytes that it was read from.
struct unit_image {
  std::string_view digest;    ///< Of the bitcode.
  std::string_view bin;       ///< The folder of the compiler that made it.
  std::string_view manifest;  ///< Empty for a relocatable unit, which is no program yet.
  std::string_view bitcode;

  [[nodiscard]] std::string to_bytes() const;
  /// Throws unless they are an image of this `abi_version`.
  static unit_image from_bytes(std::string_view bytes);
};

}  // namespace lockstep::detail::cpu
