#include "modules.hpp"

#include <algorithm>

#include "api/lasting.hpp"
#include "images.hpp"

using namespace lockstep::detail::cpu;

namespace {

struct all_modules {
  std::mutex mutex;
  std::map<const void*, std::weak_ptr<CUmod_st>> by_handle;
  std::map<const void*, std::shared_ptr<CUmod_st>> libraries;
};

all_modules& modules() { return lasting<all_modules>(); }

/// Hold the mutex.
CUmodule add_module(const std::shared_ptr<CUmod_st>& made) {
  std::erase_if(modules().by_handle, [](const auto& each) { return each.second.expired(); });
  modules().by_handle[made.get()] = made;
  if (made->context == nullptr) modules().libraries[made.get()] = made;
  if (made->context != nullptr) keep_in(*made->context, made);
  return made.get();
}

/// `read` gives the bytes of a unit. Without a context, it becomes a library.
template <class Handle, class Read>
cudaError_t load_module(Handle* handle, context_state* context, const jit_logs& logs, Read read) {
  if (const cudaError_t unusable = device_status()) return unusable;
  if (handle == nullptr) return cudaErrorInvalidValue;
  return logs.run([&] {
    const std::shared_ptr<program> code = load_program(link_images({read()}, cudaErrorInvalidPtx), "");
    code->require_card("a module");
    const auto made = std::make_shared<CUmod_st>(CUmod_st{*code, code, context});
    const std::lock_guard lock(modules().mutex);
    return answer(handle, reinterpret_cast<Handle>(add_module(made)));
  });
}

template <class Call>
cudaError_t with_module(const void* handle, Call call) {
  std::unique_lock lock(modules().mutex);
  const auto found = modules().by_handle.find(handle);
  const std::shared_ptr<CUmod_st> module = found != modules().by_handle.end() ? found->second.lock() : nullptr;
  lock.unlock();
  return module == nullptr ? cudaErrorInvalidResourceHandle : loading_call([&] { return call(*module); });
}

template <class Handle>
CUresult find_function(Handle* function, const void* handle, const char* name) {
  return driver_call([&] {
    return with_module(handle, [&](CUmod_st& module) {
      if (name == nullptr) return cudaErrorInvalidValue;
      const auto& kernels = module.code.contents().kernels;
      const auto found = std::ranges::find(kernels, std::string_view(name), &manifest::kernel::name);
      if (found == kernels.end()) return cudaErrorSymbolNotFound;
      return answer(function,
                    reinterpret_cast<Handle>(&module.code.kernel(static_cast<size_t>(found - kernels.begin()))));
    });
  });
}

CUresult count_functions(unsigned* count, const void* handle) {
  return driver_call([&] {
    return with_module(handle, [&](CUmod_st& module) {
      return answer(count, static_cast<unsigned>(module.code.contents().kernels.size()));
    });
  });
}

template <class Handle>
CUresult list_functions(Handle* functions, unsigned count, const void* handle) {
  return driver_call([&] {
    return with_module(handle, [&](CUmod_st& module) {
      if (functions == nullptr) return cudaErrorInvalidValue;
      for (size_t i = 0; i < std::min<size_t>(count, module.code.contents().kernels.size()); ++i)
        functions[i] = reinterpret_cast<Handle>(&module.code.kernel(i));
      return cudaSuccess;
    });
  });
}

cudaError_t find_global(CUdeviceptr* memory, size_t* bytes, const void* handle, const char* name, bool only_managed) {
  return with_module(handle, [&](CUmod_st& module) {
    if (name == nullptr || (memory == nullptr && bytes == nullptr)) return cudaErrorInvalidValue;
    if (std::ranges::count(module.code.contents().kernels, std::string_view(name), &manifest::kernel::name) != 0)
      return cudaErrorInvalidValue;
    const auto& symbols = module.code.contents().symbols;
    // nvcc mangles no variable of the global namespace, even a static one.
    const std::string as_static = "_ZL" + std::to_string(std::string_view(name).size()) + name;
    const auto found =
        std::ranges::find_if(symbols, [&](const auto& each) { return each.name == name || each.name == as_static; });
    if (found == symbols.end() || found->kind == manifest::storage::function ||
        (only_managed && found->kind != manifest::storage::managed))
      return cudaErrorSymbolNotFound;
    const context_scope scope(module.context != nullptr ? *module.context : owning_context());
    offer(memory, as_address(module.code.symbols()[found - symbols.begin()]));
    offer(bytes, found->bytes);
    return cudaSuccess;
  });
}

}  // namespace

CUmodule lockstep::detail::cpu::module_of(program& code) {
  std::vector<std::shared_ptr<CUmod_st>> alive;  // One may end with this, which waits for kernels.
  const std::lock_guard lock(modules().mutex);
  for (const auto& [handle, each] : modules().by_handle) {
    if (alive.emplace_back(each.lock()) != nullptr && &alive.back()->code == &code) return alive.back().get();
  }
  return add_module(std::make_shared<CUmod_st>(CUmod_st{code, nullptr, nullptr}));
}

extern "C" {

CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return context_call([&] {
    return load_module(module, current_context(), {0, nullptr, nullptr}, [&] { return unit_in_file(path); });
  });
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count, CUjit_option* options, void** values) {
  return context_call(
      [&] { return load_module(module, current_context(), {count, options, values}, [&] { return unit_in(image); }); });
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return cuModuleLoadDataEx(module, image, 0, nullptr, nullptr);
}

CUresult cuModuleLoadFatBinary(CUmodule* module, const void* image) { return cuModuleLoadData(module, image); }

CUresult cuModuleUnload(CUmodule module) {
  return driver_call([&] {
    return with_module(module, [](CUmod_st& found) {
      if (found.context == nullptr || device_status() != sticky_error()) return cudaErrorNotPermitted;
      give_up(*found.context, &found);
      return cudaSuccess;
    });
  });
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode* mode) {
  return driver_call([&] { return answer(mode, CU_MODULE_LAZY_LOADING); });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return find_function(function, module, name);
}

CUresult cuModuleGetFunctionCount(unsigned* count, CUmodule module) { return count_functions(count, module); }

CUresult cuModuleEnumerateFunctions(CUfunction* functions, unsigned count, CUmodule module) {
  return list_functions(functions, count, module);
}

CUresult cuModuleGetGlobal(CUdeviceptr* memory, size_t* bytes, CUmodule module, const char* name) {
  return driver_call([&] { return find_global(memory, bytes, module, name, false); });
}

CUresult cuLibraryLoadData(CUlibrary* library, const void* image, CUjit_option* jit_options, void** jit_values,
                           unsigned jit_count, CUlibraryOption* /*options*/, void** /*values*/, unsigned /*count*/) {
  return driver_call([&] {
    return load_module(library, nullptr, {jit_count, jit_options, jit_values}, [&] { return unit_in(image); });
  });
}

CUresult cuLibraryLoadFromFile(CUlibrary* library, const char* path, CUjit_option* jit_options, void** jit_values,
                               unsigned jit_count, CUlibraryOption* /*options*/, void** /*values*/,
                               unsigned /*count*/) {
  return driver_call([&] {
    return load_module(library, nullptr, {jit_count, jit_options, jit_values}, [&] { return unit_in_file(path); });
  });
}

CUresult cuLibraryUnload(CUlibrary library) {
  return driver_call([&] {
    return with_module(library, [](CUmod_st& found) {
      if (found.owned == nullptr || device_status() != sticky_error()) return cudaErrorNotPermitted;
      const std::lock_guard lock(modules().mutex);
      return modules().libraries.erase(&found) != 0 ? cudaSuccess : cudaErrorInvalidResourceHandle;
    });
  });
}

CUresult cuLibraryGetModule(CUmodule* module, CUlibrary library) {
  return context_call([&] { return with_module(library, [&](CUmod_st& found) { return answer(module, &found); }); });
}

CUresult cuLibraryGetKernel(CUkernel* kernel, CUlibrary library, const char* name) {
  return find_function(kernel, library, name);
}

CUresult cuLibraryGetKernelCount(unsigned* count, CUlibrary library) { return count_functions(count, library); }

CUresult cuLibraryEnumerateKernels(CUkernel* kernels, unsigned count, CUlibrary library) {
  return list_functions(kernels, count, library);
}

CUresult cuLibraryGetGlobal(CUdeviceptr* memory, size_t* bytes, CUlibrary library, const char* name) {
  return context_call([&] { return find_global(memory, bytes, library, name, false); });
}

CUresult cuLibraryGetManaged(CUdeviceptr* memory, size_t* bytes, CUlibrary library, const char* name) {
  return driver_call([&] { return find_global(memory, bytes, library, name, true); });
}

}  // extern "C"
