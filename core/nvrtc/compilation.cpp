#include "compilation.hpp"

#include <algorithm>

#include "artifact.hpp"
#include "programs/finisher.hpp"
#include "programs/image_text.hpp"
#include "request.hpp"

namespace lockstep::rtc::detail {
namespace {

namespace cpu = lockstep::detail::cpu;

constexpr const char* name_prefix = "lockstep_name_";

/// CCCL must first have seen that the compiler is clang.
constexpr const char* before_source = R"(#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#include <nv/target>
#endif
#define __CUDACC_RTC__ 1
)";

struct nvrtc_options {
  strings others;
  std::string architecture = "compute_" + std::to_string(nvrtc_architectures[0]);
  bool is_relocatable = false;
};

nvrtc_options read_nvrtc_options(const strings& given) {
  nvrtc_options read{{"--pre-include=lockstep-nvrtc.h"}};
  bool has_standard = false;
  for (auto option = given.begin(); option != given.end(); ++option) {
    const std::string_view name = option_name(*option);
    const auto value = [&] {
      const std::size_t start = option->find_first_not_of("= ", option->find_first_of("= "));
      return start != std::string::npos ? option->substr(start) : option + 1 != given.end() ? *++option : "";
    };
    if (name == "arch" || name == "gpu-architecture") {
      read.architecture = value();
    } else if (name == "rdc" || name == "relocatable-device-code") {
      read.is_relocatable = value() == "true";
    } else if (name == "dc" || name == "device-c" || name == "dw" || name == "device-w") {
      read.is_relocatable = name.ends_with('c');
    } else if (name == "std") {
      read.others.push_back("--std=" + value());
      has_standard = true;
    } else {
      read.others.push_back(*option);
    }
  }
  if (!has_standard) read.others.emplace_back("--std=c++17");
  return read;
}

bool is_nvrtc_architecture(std::string_view name) {
  if (name.ends_with('a') || name.ends_with('f')) name.remove_suffix(1);
  return std::ranges::any_of(nvrtc_architectures, [&](int each) {
    return name == "sm_" + std::to_string(each) || name == "compute_" + std::to_string(each);
  });
}

/// NVRTC has no standard library, so programs bring stand-ins for it. What comes before the source needs the real one.
void keep_from_prelude(header& given) {
  const fs::path name = given.name;
  if (name.has_parent_path() || (name.has_extension() && !fs::exists("/usr/include" / name))) return;
  if (given.text.starts_with("\xef\xbb\xbf")) given.text.erase(0, 3);
  given.text =
      "#ifndef __CUDACC_RTC__\n#include_next <" + given.name + ">\n#else\n#line 1\n" + given.text + "\n\n#endif\n";
}

/// Reads the pointers that `compile_as_nvrtc` has added.
std::map<std::string, std::string> find_lowered(const strings& expressions, std::string image) {
  std::map<std::string, std::string> lowered;
  if (expressions.empty()) return lowered;
  if (cpu::unit_image::from_bytes(image).manifest.empty())
    image = cpu::link_units({cpu::unit_image::from_bytes(image)});
  const cpu::manifest program = cpu::manifest::from_bytes(cpu::unit_image::from_bytes(image).manifest);
  for (std::size_t index = 0; index < expressions.size(); ++index) {
    const auto pointer =
        std::ranges::find(program.symbols, name_prefix + std::to_string(index), &cpu::manifest::symbol::name);
    if (pointer == program.symbols.end() || pointer->relocations.size() != 1)
      throw std::runtime_error("'" + expressions[index] + "' is not the address of a kernel or of a variable");
    lowered[expressions[index]] = program.symbols.at(pointer->relocations[0].symbol).name;
  }
  return lowered;
}

}  // namespace

compilation compile_as_nvrtc(cuda_source source) {
  const nvrtc_options options = read_nvrtc_options(source.options);
  if (!is_nvrtc_architecture(options.architecture)) {
    throw compile_error(cuda_cpp_status::invalid_option, source.name,
                        "'" + options.architecture + "' is none of NVRTC's architectures", backend::cpu);
  }
  source.options = options.others + strings{"-arch=" + options.architecture};
  for (header& each : source.headers) keep_from_prelude(each);
  source.headers.push_back({"lockstep-nvrtc.h", before_source});

  const strings expressions = std::exchange(source.kernels, {});
  for (std::size_t index = 0; index < expressions.size(); ++index) {
    source.text.append("\n\n" + line_directive("<name expression>"))
        .append("extern \"C\" { __device__ auto " + (name_prefix + std::to_string(index)))
        .append(" = " + expressions[index] + "; }");
  }
  const artifact made = compile_for_cpu(source, "", options.is_relocatable);
  return {made.log, cpu::image_as_text(made.image), options.architecture.starts_with("sm_"),
          find_lowered(expressions, made.image)};
}

}  // namespace lockstep::rtc::detail
