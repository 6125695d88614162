// CUDA C++ for a GPU. NVRTC's functions are declared here, so that a build without the toolkit can use it too.
#include <algorithm>
#include <charconv>
#include <memory>

#include "artifact.hpp"
#include "built_in_headers.hpp"
#include "request.hpp"
#include "rtc_configuration.hpp"
#include "shared_library.hpp"

namespace lockstep::rtc::detail {
namespace {

struct nvrtc_object;
using nvrtc_handle = nvrtc_object*;

shared_library load_nvrtc(const fs::path& path) {
  return {path, "Compiling CUDA C++ for a GPU needs NVRTC 13; LOCKSTEP_NVRTC can name its library"};
}

/// Loading it takes longer than a hit in the cache may, so the usual places come before the loader's own search.
fs::path find_nvrtc() {
  constexpr const char* soname = "libnvrtc.so.13";
  if (const fs::path named = environment_variable("LOCKSTEP_NVRTC"); !named.empty()) return fs::absolute(named);
  std::vector<fs::path> folders = folders_in("LD_LIBRARY_PATH");
  folders.insert(folders.end(), {fs::path(configuration::toolkit) / "lib64", fs::path(configuration::toolkit) / "lib",
                                 "/usr/lib/x86_64-linux-gnu"});
  if (const std::optional<fs::path> found = find_in(folders, soname)) return *found;
  Dl_info place{};
  dladdr(reinterpret_cast<void*>(load_nvrtc(soname).function<void()>("nvrtcVersion")), &place);
  return place.dli_fname;
}

/// The toolkit's headers, such as <cuda_fp16.h> and CUB, where they lie beside the library.
std::vector<fs::path> toolkit_includes(const fs::path& library) {
  const fs::path include = fs::weakly_canonical(library).parent_path().parent_path() / "include";
  if (!find_in({include}, "crt/host_defines.h")) return {};
  return {include, include / "cccl"};
}

/// The numbers in a mangled list of `unsigned` template arguments.
std::vector<unsigned> codes_in(std::string_view mangled) {
  std::vector<unsigned> codes;
  for (std::size_t at = mangled.find("Lj"); at != std::string_view::npos; at = mangled.find("Lj", at + 1)) {
    std::from_chars(mangled.data() + at + 2, mangled.data() + mangled.size(), codes.emplace_back());
  }
  return codes;
}

std::string mark_of(const std::string& kernel) {
  return "&lockstep_parameters::lockstep_mark<decltype(lockstep_parameters::lockstep_codes_of(" + kernel + "))>";
}

class nvrtc_compilation {
 public:
  nvrtc_compilation(const request& job, const fs::path& library) : job_(job), nvrtc_(load_nvrtc(library)) {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const header& each : job.source.headers) {
      names.push_back(each.name.c_str());
      texts.push_back(each.text.c_str());
    }
    // NVRTC looks in memory first, but the user's folders come before Lockstep's headers.
    for (const auto [name, text] : built_in_headers) {
      const bool given = std::ranges::find(job.source.headers, name, &header::name) != job.source.headers.end();
      if (given || find_in(job.include_folders, name)) continue;
      names.push_back(name);
      texts.push_back(text);
    }
    const std::string text = job.text();
    const std::string path = (job.source.name.starts_with('-') ? "./" : "") + job.source.name;  // Or it is an option.
    nvrtc_handle created = nullptr;
    check(call("nvrtcCreateProgram", &created, text.c_str(), path.c_str(), static_cast<int>(names.size()), texts.data(),
               names.data()));
    program_ = {created, [this](nvrtc_handle handle) { static_cast<void>(call("nvrtcDestroyProgram", &handle)); }};
  }

  [[nodiscard]] artifact run(unsigned architecture, const std::vector<fs::path>& toolkit) const {
    for (const std::string& name : job_.source.kernels) {
      check(call("nvrtcAddNameExpression", program_.get(), name.c_str()));
      check(call("nvrtcAddNameExpression", program_.get(), mark_of(name).c_str()));
    }
    strings options = job_.other_options + job_.library_macros;
    // As on the CPU, a function without `__device__` can be called from a kernel.
    if (!job_.has_option("default-device", "device-as-default-execution-space"))
      options.emplace_back("-default-device");
    if (!job_.has_option("arch", "gpu-architecture")) options.push_back(architecture_option(architecture));
    for (const auto& folders : {job_.include_folders, toolkit}) {
      for (const fs::path& folder : folders) options.push_back("--include-path=" + folder.string());
    }
    std::vector<const char*> words;
    for (const std::string& option : options) words.push_back(option.c_str());

    const cuda_cpp_status status =
        call("nvrtcCompileProgram", program_.get(), static_cast<int>(words.size()), words.data());
    artifact made;
    made.log = output("ProgramLog").c_str();  // NOLINT(*-redundant-string-cstr): without its zero byte
    if (status != cuda_cpp_status::success) job_.refuse(status, made.log);
    made.ptx = output("PTX").c_str();  // NOLINT(*-redundant-string-cstr)
    made.image = output("CUBIN");
    for (const std::string& name : job_.source.kernels) {
      made.kernels.push_back({name, lowered(name), codes_in(lowered(mark_of(name)))});
    }
    return made;
  }

 private:
  template <class... Arguments>
  [[nodiscard]] cuda_cpp_status call(const std::string& name, Arguments... arguments) const {
    return nvrtc_.function<cuda_cpp_status(Arguments...)>(name.c_str())(arguments...);
  }

  void check(cuda_cpp_status status) const {
    if (status != cuda_cpp_status::success) job_.refuse(status, "");
  }

  /// A cubin, if this NVRTC knows the GPU. Else the driver compiles the newest PTX that the GPU can take.
  [[nodiscard]] std::string architecture_option(unsigned architecture) const {
    int count = 0;
    check(call("nvrtcGetNumSupportedArchs", &count));
    std::vector<unsigned> known(static_cast<std::size_t>(count));
    check(call("nvrtcGetSupportedArchs", known.data()));
    std::erase_if(known, [&](unsigned each) { return each > architecture; });
    const unsigned nearest = known.empty() ? architecture : std::ranges::max(known);
    return (nearest == architecture ? "-arch=sm_" : "-arch=compute_") + std::to_string(nearest);
  }

  [[nodiscard]] std::string output(const std::string& what) const {
    std::size_t size = 0;
    check(call("nvrtcGet" + what + "Size", program_.get(), &size));
    std::string bytes(size, '\0');
    if (size != 0) check(call("nvrtcGet" + what, program_.get(), bytes.data()));
    return bytes;
  }

  [[nodiscard]] std::string lowered(const std::string& expression) const {
    const char* name = nullptr;
    check(call("nvrtcGetLoweredName", program_.get(), expression.c_str(), &name));
    return name;
  }

  const request& job_;
  shared_library nvrtc_;
  std::shared_ptr<nvrtc_object> program_;
};

}  // namespace

artifact compile_with_nvrtc(const cuda_source& source, unsigned architecture) {
  const request job(source, backend::cuda);
  const fs::path library = find_nvrtc();
  const std::vector<fs::path> toolkit = toolkit_includes(library);
  const auto key = [&]() -> std::optional<strings> {
    const std::optional<strings> given = job.key();
    if (!given) return {};
    const std::string toolkit_stamp = toolkit.empty() ? "" : stamp_of(toolkit.front() / "cuda.h");
    return strings{"nvrtc",
                   library,
                   stamp_of(library),
                   toolkit_stamp,
                   built_in_headers_digest,
                   std::to_string(architecture)} +
           *given;
  };
  return cached(key, [&] { return nvrtc_compilation(job, library).run(architecture, toolkit); });
}

}  // namespace lockstep::rtc::detail
