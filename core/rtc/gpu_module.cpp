#include "gpu_module.hpp"

#include <lockstep/runtime/error.hpp>

#include "../runtime/backends.hpp"
#include "ptx_text.hpp"

namespace lockstep::rtc::detail {
namespace {

using lockstep::detail::cuda_library_api;

constexpr int unsupported_ptx_version = 222;  // cudaErrorUnsupportedPtxVersion

struct gpu_module final : loaded_module {
  ~gpu_module() override {
    if (library != nullptr) unload(library);
  }

  void (*unload)(void* library) = cuda_library_api().unload;
  void* library = nullptr;
};

}  // namespace

unsigned gpu_architecture() {
  if (const availability& gpu = probe(variant::cuda); !gpu) {
    throw error(errc::unavailable, "the target needs an architecture, since no GPU tells it: " + gpu.description,
                backend::cuda);
  }
  int architecture = 0;
  lockstep::detail::check(backend::cuda, cuda_library_api().architecture(architecture),
                          "asking for the GPU's architecture", std::source_location::current());
  return static_cast<unsigned>(architecture);
}

std::unique_ptr<loaded_module> load_on_gpu(const artifact& code, const std::string& source_name) {
  const auto& api = cuda_library_api();
  const auto check = [&](int status) {
    if (status == 0) return;
    lockstep::detail::api_of(backend::cuda).take_last_error();
    const std::error_code failure(status, cuda_category());
    const std::string reason =
        status == unsupported_ptx_version ? too_new_for_driver(code.ptx, api.driver_version()) : failure.message();
    throw error(failure, "loading " + source_name + " failed on cuda: " + reason, backend::cuda);
  };
  auto module = std::make_unique<gpu_module>();
  check(api.load(&module->library, (code.image.empty() ? code.ptx : code.image).c_str()));
  for (const kernel_symbol& symbol : code.kernels) {
    check(api.find_kernel(&module->handles.emplace_back(), module->library, symbol.lowered.c_str()));
  }
  return module;
}

}  // namespace lockstep::rtc::detail
