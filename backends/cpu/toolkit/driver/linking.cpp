// The driver's linker, for relocatable images.
#include "api/handle_table.hpp"
#include "images.hpp"
#include "programs/image_text.hpp"
#include "system.hpp"

using namespace lockstep::detail::cpu;

struct CUlinkState_st {
  jit_logs logs;
  std::vector<std::string> units = {};
  std::string linked = {};
};

namespace {

handle_table<CUlinkState_st>& links() { return handle_table<CUlinkState_st>::instance(); }

template <class Call>
CUresult link_call(CUlinkState link, Call call) {
  return driver_call(
      [&] { return links().check(link) != cudaSuccess ? cudaErrorInvalidResourceHandle : link->logs.run(call); });
}

}  // namespace

extern "C" {

CUresult cuLinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* link) {
  return context_call([&] {
    const jit_logs logs(count, options, values);
    return link == nullptr ? cudaErrorInvalidValue : logs.run([&] { return answer(link, links().add({logs})); });
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType /*type*/, void* image, size_t bytes, const char* /*name*/,
                       unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/) {
  return link_call(link, [&] {
    if (image == nullptr || bytes == 0) return cudaErrorInvalidValue;
    link->units.push_back(unit_in(std::string(static_cast<const char*>(image), bytes).c_str()));
    return cudaSuccess;
  });
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char* path, unsigned /*count*/,
                       CUjit_option* /*options*/, void** /*values*/) {
  return link_call(link, [&] {
    // Programs add libcudadevrt.a whether they need it or not, and the toolkit's is empty.
    if (type == CU_JIT_INPUT_LIBRARY && path != nullptr && lockstep::support::contents_of(path) == "!<arch>\n")
      return cudaSuccess;
    link->units.push_back(unit_in_file(path));
    return cudaSuccess;
  });
}

CUresult cuLinkComplete(CUlinkState link, void** image, size_t* bytes) {
  return link_call(link, [&] {
    link->linked = image_as_text(link_images(link->units, cudaErrorUnknown));
    offer(bytes, link->linked.size() + 1);
    return answer(image, link->linked.data());
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  return driver_call([&] { return links().remove(link); });
}

}  // extern "C"
