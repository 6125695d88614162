#include "cpu_module.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>

#include <lockstep/checker.hpp>
#include <lockstep/cpu/loading.hpp>

#include "host_source.hpp"

namespace lockstep::rtc::detail {
namespace {

/// The program, or the shared library, that this code is part of.
const link_map& own_object() {
  Dl_info place{};
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<void*>(own_object), &place, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  return *object;
}

/// It is loaded from memory, so what runs is what was checked, whatever becomes of the cache.
class cpu_module final : public loaded_module {
 public:
  cpu_module(const std::string& image, const std::string& source_name)
      : file_(memfd_create("lockstep-kernels", MFD_CLOEXEC)), path_("/proc/self/fd/" + std::to_string(file_.number())) {
    if (file_.number() < 0 || !file_.write_all(image)) {
      throw error(errc::unavailable,
                  "cannot hold " + source_name + " in memory: " + std::generic_category().message(errno), backend::cpu);
    }
    // A library such as an interpreter's extension keeps its symbols to itself until it is asked like this.
    if (!runtime_is_in_main_program()) dlopen(own_object().l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
    library_ = dlopen(path_.c_str(), RTLD_NOW);
    if (library_ == nullptr) {
      std::string reason = dlerror();
      replace_all(reason, path_, source_name);
      if (reason.find("lockstep") != std::string::npos)
        reason += "\nThe program must be linked with Lockstep's link options, which export its runtime.";
      throw compile_error(cuda_cpp_status::compilation_failure, source_name, reason, backend::cpu);
    }
    lockstep::detail::cpu::note_loaded_kernels();
  }

  ~cpu_module() override {
    if (!checker::active()) dlclose(library_);  // The checker's reports may name its code at any time.
    // The loader knows a library by its path, so no other may get the number of one that stays.
    if (void* const kept = dlopen(path_.c_str(), RTLD_LAZY | RTLD_NOLOAD)) {
      dlclose(kept);
      file_.leave_open();
    }
  }

  template <class T>
  [[nodiscard]] const T* variable(const char* prefix, std::size_t index) const {
    const std::string name = prefix + std::to_string(index);
    const void* const address = dlsym(library_, name.c_str());
    if (address == nullptr)
      throw error(errc::bad_input, "the host options have hidden the symbol " + name, backend::cpu);
    return static_cast<const T*>(address);
  }

 private:
  descriptor file_;
  std::string path_;
  void* library_ = nullptr;
};

}  // namespace

bool runtime_is_in_main_program() { return own_object().l_prev == nullptr; }

std::unique_ptr<loaded_module> load_on_cpu(artifact& code, const std::string& source_name) {
  auto module = std::make_unique<cpu_module>(code.image, source_name);
  for (std::size_t index = 0; index < code.kernels.size(); ++index) {
    kernel_symbol& symbol = code.kernels[index];
    const void* const stub = *module->variable<const void*>(kernel_symbol_prefix, index);
    module->handles.push_back(stub);
    Dl_info place{};
    symbol.lowered = dladdr(stub, &place) != 0 && place.dli_saddr == stub ? place.dli_sname : symbol.name;
    symbol.parameters.clear();
    for (const auto* each = module->variable<unsigned>(parameters_symbol_prefix, index); *each != 0; ++each) {
      symbol.parameters.push_back(*each);
    }
  }
  return module;
}

}  // namespace lockstep::rtc::detail
