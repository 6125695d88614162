// Compiles a source at run time, and gives its kernels by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <lockstep/rtc/kernel.hpp>
#include <lockstep/rtc/source.hpp>
#include <lockstep/rtc/status.hpp>

namespace lockstep::rtc {
namespace detail {

class compiled;

/// This header's place when the program was built, which tells the prefix that it was built against.
constexpr const char* own_header = __FILE__;

/// What programs of both kinds have.
class any_program {
 public:
  /// The compiler's warnings.
  [[nodiscard]] const std::string& log() const;
  /// Empty for the CPU.
  [[nodiscard]] const std::string& ptx() const;
  /// Empty for the CPU, and for a virtual architecture, whose PTX the driver compiles.
  [[nodiscard]] std::string_view cubin() const;
  /// Whether the disk cache had it.
  [[nodiscard]] bool from_cache() const;

  // These throw `errc::bad_input` for a name that the source did not list, or that is no entry of the PTX.

  /// The kernel's symbol.
  [[nodiscard]] std::string lowered_name(std::string_view name) const;
  /// Loads the code, the first time. Throws `errc::unavailable` if the target cannot run here.
  [[nodiscard]] rtc::kernel kernel(std::string_view name) const;

 protected:
  any_program(const cuda_source& given, target to, const char* header);
  any_program(const ptx_source& given, target to, const char* header);

 private:
  std::shared_ptr<compiled> compiled_;
};

}  // namespace detail

/// The handle of a compiled source. Copies share it; its code is unloaded when the last of them and of its kernels
/// goes. Several host threads may use it, and compile others, at once.
template <source_kind Kind>
class program : public detail::any_program {
 public:
  static constexpr source_kind kind = Kind;
  using status = rtc::status<Kind>;

  /// Throws `compile_error` with a `status`, or `errc::unavailable` if the compiler is missing.
  explicit program(const source<Kind>& given, target to = {}) : any_program(given, to, detail::own_header) {}
};

using cuda_program = program<source_kind::cuda_cpp>;
using ptx_program = program<source_kind::ptx>;

}  // namespace lockstep::rtc
