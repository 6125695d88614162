#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/BLAKE3.h>

#include "link/link.hpp"
#include "lower/lower.hpp"

namespace lockstep::compiler {

std::string image_of(const Module& module, std::string_view manifest_bytes, std::string_view bin) {
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(module, stream);
  return unit_image{toHex(BLAKE3::hash(arrayRefFromStringRef(bitcode))), bin, manifest_bytes, bitcode}.to_bytes();
}

std::unique_ptr<Module> read_lazily(std::string_view bitcode, LLVMContext& context) {
  Expected<std::unique_ptr<Module>> module =
      getLazyBitcodeModule(MemoryBufferRef(bitcode, "device code"), context, true);
  if (!module) throw std::runtime_error("cannot read device code: " + toString(module.takeError()));
  return std::move(*module);
}

std::string link_program(ArrayRef<unit_image> units, LLVMContext& context, const pipelines& run) {
  auto joined = std::make_unique<Module>("program", context);
  run.adopt(*joined);
  Linker linker(*joined);
  for (const unit_image& each : units) {
    std::unique_ptr<Module> module = read_lazily(each.bitcode, context);
    // The linker leaves out what nothing has yet asked for, and only the host asks for a template's kernels.
    for (GlobalObject& object : module->global_objects()) {
      if (object.hasLinkOnceLinkage()) object.setLinkage(GlobalValue::WeakODRLinkage);
    }
    if (linker.linkInModule(std::move(module))) throw std::runtime_error("cannot link the relocatable device code");
  }
  close_program(*joined, run);
  diagnostics report(false);
  const manifest told = describe(*joined, run, report);
  if (report.failed()) throw std::runtime_error("cannot link the relocatable device code");
  return image_of(*joined, told.to_bytes(), units[0].bin);
}

SetVector<GlobalObject*> reached_from(ArrayRef<GlobalObject*> roots) {
  SetVector<GlobalObject*> found(roots.begin(), roots.end());
  SmallPtrSet<const Constant*, 32> seen;
  const std::function<void(User&)> follow = [&](User& user) {
    for (Value* operand : user.operands()) {
      auto* const constant = dyn_cast_or_null<Constant>(operand);
      if (constant == nullptr || isa<ConstantData>(constant) || !seen.insert(constant).second) continue;
      isa<GlobalObject>(constant) ? void(found.insert(cast<GlobalObject>(constant))) : follow(*constant);
    }
  };
  for (size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    cantFail(found[next]->materialize());
    follow(*found[next]);
    if (auto* const function = dyn_cast<Function>(found[next])) for_each(instructions(*function), follow);
  }
  return found;
}

}  // namespace lockstep::compiler
