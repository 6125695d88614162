#include <algorithm>
#include <mutex>
#include <set>

#include <lockstep/rtc/program.hpp>

#include "cpu_module.hpp"
#include "gpu_module.hpp"

namespace lockstep::rtc::detail {
namespace {

const char* lasting_name(const std::string& name) {
  static std::mutex mutex;
  static auto& names = *new std::set<std::string>;
  const std::scoped_lock lock(mutex);
  return names.insert(name).first->c_str();
}

unsigned architecture_of(target to) { return to.architecture != 0 ? to.architecture : gpu_architecture(); }

}  // namespace

class compiled {
 public:
  compiled(artifact made, std::string source_name, variant to)
      : code(std::move(made)), to(to), source_name_(std::move(source_name)) {}

  [[nodiscard]] std::size_t index_of(std::string_view name) const {
    const auto found = std::ranges::find(code.kernels, name, &kernel_symbol::name);
    if (found != code.kernels.end()) return static_cast<std::size_t>(found - code.kernels.begin());
    std::string known;
    for (const kernel_symbol& each : code.kernels) known += (known.empty() ? "'" : ", '") + each.name + "'";
    throw error(errc::bad_input,
                "'" + std::string(name) + "' is not among the kernels of " + source_name_ + ", which lists " +
                    (known.empty() ? "none" : known),
                backend_of(to));
  }

  const loaded_kernel& load(std::size_t index) {
    const std::scoped_lock lock(mutex_);
    if (module_ == nullptr) {
      const use_variant must_run_here(to);
      module_ = to == variant::cuda ? load_on_gpu(code, source_name_) : load_on_cpu(code, to);
      for (std::size_t each = 0; each < code.kernels.size(); ++each) {
        kernels_.push_back({lasting_name(code.kernels[each].name), backend_of(to), module_->handles[each],
                            code.kernels[each].parameters});
      }
    }
    return kernels_.at(index);
  }

  artifact code;
  const variant to;

 private:
  std::string source_name_;
  std::mutex mutex_;
  std::unique_ptr<loaded_module> module_;
  std::vector<loaded_kernel> kernels_;
};

any_program::any_program(const cuda_source& given, target to, const char* header)
    : compiled_(std::make_shared<compiled>(to.variant == variant::cuda
                                               ? compile_with_nvrtc(given, architecture_of(to))
                                               : with_own_errors([&] { return compile_for_cpu(given, header); }),
                                           given.name, to.variant)) {}

any_program::any_program(const ptx_source& given, target to, const char* header) {
  if (to.variant != variant::cuda) {
    throw error(errc::bad_input, given.name + " is PTX, which cannot run on the CPU: give its CUDA C++ instead",
                backend::cpu);
  }
  compiled_ = std::make_shared<compiled>(compile_ptx(given, architecture_of(to), header), given.name, to.variant);
}

const std::string& any_program::log() const { return compiled_->code.log; }

const std::string& any_program::ptx() const { return compiled_->code.ptx; }

std::string_view any_program::cubin() const {
  return compiled_->to == variant::cuda ? compiled_->code.image : std::string_view();
}

bool any_program::from_cache() const { return compiled_->code.from_cache; }

std::string any_program::lowered_name(std::string_view name) const {
  return compiled_->code.kernels[compiled_->index_of(name)].lowered;
}

rtc::kernel any_program::kernel(std::string_view name) const {
  return rtc::kernel({compiled_, &compiled_->load(compiled_->index_of(name))});
}

}  // namespace lockstep::rtc::detail
