// lockstep-finish: what the runtime and the CMake functions run to make machine code of device code.
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>

#include "configuration.hpp"
#include "finish/finish.hpp"
#include "instrument/instrument.hpp"
#include "marks.hpp"
#include "process.hpp"

namespace lockstep::compiler {
namespace {

cl::opt<std::string> action(cl::Positional, cl::Required, cl::desc("link|kernel|measure|functions|ahead|points"));
cl::list<std::string> inputs(cl::Positional, cl::OneOrMore, cl::desc("<images of units; for 'ahead', objects>"));
cl::opt<std::string> output("o", cl::Required);
cl::opt<std::string> kernel_name("name");
cl::list<unsigned> block("block", cl::CommaSeparated);
cl::opt<bool> only_fibers("fibers");
cl::opt<bool> distinct("distinct");
cl::opt<bool> checked("check");
cl::opt<bool> coverage("coverage");
cl::opt<instruction_set> processor("isa", cl::values(clEnumValN(instruction_set::baseline, "baseline", ""),
                                                     clEnumValN(instruction_set::avx2, "avx2", ""),
                                                     clEnumValN(instruction_set::avx512, "avx512", "")));

/// Empty if it has no device code.
std::string image_in_object(const std::string& path) {
  const ExitOnError or_exit(path + ": ");
  const auto file = or_exit(object::ObjectFile::createObjectFile(path));
  for (const object::SectionRef& section : file.getBinary()->sections()) {
    if (or_exit(section.getName()) == image_section) return or_exit(section.getContents()).str();
  }
  return "";
}

int link_library(const std::string& object) {
  const support::work_folder work;
  work.write("code.o", object);
  return support::run(support::strings{"ld", "-shared", "--eh-frame-hdr", "-z", "noexecstack", "-o", output,
                                       work / "code.o", "--as-needed", "-L", configuration::sleef_folder, "-rpath",
                                       configuration::sleef_folder, "-l:libsleef.so.3", "-l:libm.so.6",
                                       "-l:libgcc_s.so.1", "-l:libc.so.6"});
}

int act() {
  support::strings images;
  for (const std::string& path : inputs)
    images.push_back(action == "ahead" ? image_in_object(path) : support::read_file(path));
  std::erase(images, "");
  std::vector<unit_image> units;
  transform(images, std::back_inserter(units), unit_image::from_bytes);

  LLVMContext context;
  context.setDiscardValueNames(true);
  const pipelines run;
  finish_options options{processor, action != "ahead", checked, only_fibers, distinct, {}};
  if (block.size() == 3) options.block = {block[0], block[1], block[2]};
  if (action == "link" || action == "ahead") {
    support::write_file(output.getValue(), action == "link" ? link_program(units, context, run)
                                                            : run.emit(*finish_ahead(units, options, context, run)));
    return 0;
  }
  const std::unique_ptr<Module> program = read_lazily(units.at(0).bitcode, context);
  if (action == "points") {
    support::write_file(output.getValue(), list_coverage_points(*program));
    return 0;
  }
  cantFail(program->materializeMetadata());
  if (checked)
    program->setModuleFlag(Module::Max, mark::checked, ConstantAsMetadata::get(IRBuilder<>(context).getInt32(1)));
  if (coverage) instrument_coverage(*program);
  action == "functions" ? finish_functions(*program, options, run)
                        : (action == "kernel" ? finish_kernel : measure_kernel)(*program, kernel_name, options, run);
  return link_library(run.emit(*program));
}

}  // namespace
}  // namespace lockstep::compiler

int main(int argc, char** argv) try {
  const llvm::InitLLVM stack_traces(argc, argv);
  llvm::cl::ParseCommandLineOptions(argc, argv);
  return lockstep::compiler::act();
} catch (const std::exception& failure) {
  llvm::errs() << "lockstep-finish: error: " << failure.what() << '\n';
  return 1;
}
