// Makes a program of lowered units, and describes it for the runtime.
#pragma once

#include "lower/diagnostics.hpp"
#include "pipelines.hpp"
#include "programs/manifest.hpp"

namespace lockstep::compiler {

using detail::cpu::manifest;
using detail::cpu::unit_image;

/// Refuses what a GPU's tools would: missing definitions, and too much constant or shared memory or too many arguments.
/// Numbers the symbols and the shared variables, in marks.
manifest describe(Module& module, const pipelines& run, diagnostics& report);

/// A variable's bytes, without the zeros at their end. `symbol_of` numbers what its pointers point to.
void write_first_value(const GlobalVariable& variable, manifest::symbol& into,
                       function_ref<size_t(GlobalValue&)> symbol_of);

/// The functions and variables that `roots` use, directly or not, and those themselves. It reads their bodies if need
/// be.
SetVector<GlobalObject*> reached_from(ArrayRef<GlobalObject*> roots);

/// Where a kernel's arguments lie in their buffer.
manifest::kernel parameters_of(const Function& kernel);

/// Where an object keeps the image of a unit that is finished ahead of time. The linker drops it.
constexpr StringLiteral image_section = ".lockstep.image";

/// The bytes of a `unit_image`.
std::string image_of(const Module& module, std::string_view manifest_bytes, std::string_view bin);

/// Its functions are read when they are needed, so the bytes must stay.
std::unique_ptr<Module> read_lazily(std::string_view bitcode, LLVMContext& context);

/// The image of the program that relocatable units make. Throws if they do not fit together.
std::string link_program(ArrayRef<unit_image> units, LLVMContext& context, const pipelines& run);

}  // namespace lockstep::compiler
