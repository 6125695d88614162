// Builds the kernel of batch.hpp for a machine that is known only at run time.
#pragma once

#include <string_view>

#include <lockstep/machine/table_machine.hpp>
#include <lockstep/rtc/program.hpp>

namespace lockstep::machine {
namespace detail {

/// The machine as a type, with one kernel. It holds numbers alone, and none of the machine's names.
rtc::cuda_source source_of(const table_machine& machine, std::string_view field_name);

}  // namespace detail

/// A machine's kernel over the field F, for the variant that was current when it was made.
template <class F>
class compiled_machine {
 public:
  /// Compiles, unless the disk cache has the kernel.
  explicit compiled_machine(const table_machine& machine)
      : compiled_machine(detail::source_of(machine, F::parameters::name), machine.inputs()) {}

  [[nodiscard]] unsigned inputs() const { return inputs_; }
  /// Takes the points, their `batch_layout` and the values.
  [[nodiscard]] const rtc::kernel& kernel() const { return kernel_; }

 private:
  compiled_machine(const rtc::cuda_source& source, unsigned inputs)
      : kernel_(rtc::cuda_program(source).kernel(source.kernels.front())), inputs_(inputs) {}

  rtc::kernel kernel_;
  unsigned inputs_;
};

/// The machine's multilinear extension at each point. Does not wait.
template <class F>
buffer<extension<F>> evaluate_batch(const compiled_machine<F>& machine, const buffer<extension<F>>& points,
                                    batch_layout layout, stream_view stream = {}) {
  detail::require_points(points.size(), machine.inputs(), layout);
  buffer<extension<F>> values(layout.count);
  launch(machine.kernel(), resident(machine.kernel(), layout.count).on(stream), points.data(), layout, values.data());
  return values;
}

}  // namespace lockstep::machine
