// CUDA C++ for the CPU: lockstep-cc makes the image of a program, whose kernels the runtime finishes.
#include <algorithm>
#include <cstring>

#include <lockstep/version.hpp>

#include "artifact.hpp"
#include "cpu_source.hpp"
#include "installation.hpp"
#include "process.hpp"
#include "programs/manifest.hpp"

namespace lockstep::rtc::detail {
namespace {

using lockstep::detail::cpu::manifest;

fs::path find_lockstep_cc(const char* header) {
  const std::optional<fs::path> found = find_installed("lockstep-cc", bin_beside(header));
  if (!found) {
    throw error(
        errc::unavailable,
        "compiling for the CPU needs lockstep-cc, which was not found; LOCKSTEP_PREFIX names Lockstep's installation",
        backend::cpu);
  }
  return *found;
}

/// The absolute paths in a rule for Make. The others are in the work folder.
strings files_in_rule(std::string rule) {
  replace_all(rule, "\\\n", " ");
  replace_all(rule, "\\#", "#");
  replace_all(rule, "$$", "$");
  strings files(1);
  for (const char c : rule) {
    if (c == ' ' && files.back().ends_with('\\')) {
      files.back().back() = c;
    } else if (c == ' ' || c == '\n') {
      files.emplace_back();
    } else {
      files.back() += c;
    }
  }
  std::erase_if(files, [](const std::string& file) { return !file.starts_with('/'); });
  return files;
}

/// Reads the variables that `cpu_text` has added for the kernel of that number.
kernel_symbol find_kernel(const request& job, const manifest& program, std::size_t index) {
  const auto variable = [&](const char* prefix) -> const manifest::symbol& {
    return *std::ranges::find(program.symbols, prefix + std::to_string(index), &manifest::symbol::name);
  };
  kernel_symbol found{job.source.kernels[index], "", {}};
  for (const manifest::relocation& pointer : variable(kernel_symbol_prefix).relocations)
    found.lowered = program.symbols.at(pointer.symbol).name;
  if (std::ranges::count(program.kernels, found.lowered, &manifest::kernel::name) == 0) {
    job.refuse(cuda_cpp_status::compilation_failure, "'" + found.name + "' is no __global__ function");
  }
  const std::string& codes = variable(parameters_symbol_prefix).first_value;
  found.parameters.resize(codes.size() / sizeof(unsigned));
  std::copy_n(codes.data(), codes.size(), reinterpret_cast<char*>(found.parameters.data()));
  std::erase(found.parameters, 0);
  return found;
}

artifact build_program(const request& job, const fs::path& tool, const strings& options) {
  const work_folder work;
  // Code from another release's headers would not fit this program's runtime.
  const std::string tool_version = run_in(work, {tool, "--version"}).output;
  if (!tool_version.starts_with("lockstep-cc " + std::string(version) + ",")) {
    throw error(errc::unavailable,
                "this program has Lockstep " + std::string(version) + ", but " + tool.string() + " is " +
                    tool_version.substr(0, tool_version.find_first_of(",\n")) +
                    ": rebuild the program, or set LOCKSTEP_PREFIX",
                backend::cpu);
  }
  // The compiler quotes the lines of an error from the file that has their name. Any other name might hide a header.
  if (job.source.name.ends_with(".cu") && is_inner_path(job.source.name)) work.write(job.source.name, job.source.text);
  for (const header& each : job.source.headers) work.write(each.name, each.text);
  work.write("lockstep-source.cu", cpu_text(job));

  const outcome ran =
      run_in(work, strings{tool, "--program", "lockstep-source.cu", "-o", "lockstep.image", "-MD", "-MF", "lockstep.d",
                           for_host_compiler("-iquote" + job.own_folder.string())} +
                       options);
  artifact made{.log = ran.output,
                .ptx = "",
                .image = contents_of(work / "lockstep.image").value_or(""),
                .kernels = {},
                .files_read = files_in_rule(contents_of(work / "lockstep.d").value_or(""))};
  if (!ran.succeeded || made.image.empty()) job.refuse(cuda_cpp_status::compilation_failure, made.log);
  if (job.source.kernels.empty()) return made;
  const manifest program = manifest::from_bytes(lockstep::detail::cpu::unit_image::from_bytes(made.image).manifest);
  for (std::size_t index = 0; index < job.source.kernels.size(); ++index)
    made.kernels.push_back(find_kernel(job, program, index));
  return made;
}

}  // namespace

artifact compile_for_cpu(const cuda_source& source, const char* header, bool relocatable) {
  const request job(source, backend::cpu);
  const strings options = cpu_options(job) + (relocatable ? strings{"-rdc=true"} : strings{});
  const fs::path tool = find_lockstep_cc(header);
  std::vector<fs::path> implied_folders = folders_in("CPATH");
  for (const fs::path& folder : folders_in("CPLUS_INCLUDE_PATH")) implied_folders.push_back(folder);
  const auto key = [&]() -> std::optional<strings> {
    const std::optional<strings> given = job.key(implied_folders);
    if (!given) return {};
    return strings{"cpu", tool, stamp_of(tool), support::environment_variable("LOCKSTEP_DEVICE"),
                   std::to_string(options.size())} +
           options + *given;
  };
  return cached(key, [&] { return build_program(job, tool, options); });
}

}  // namespace lockstep::rtc::detail
