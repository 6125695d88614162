// What only the syntax tree can tell.
#pragma once

#include "frontend/clang.hpp"
#include "lower/diagnostics.hpp"

namespace lockstep::compiler {

/// Answers `__nv_is_extended_device_lambda_closure_type` and its kin as they are instantiated. With `default_device`,
/// it gives the program's own variables to the device. It must come before the code generator.
std::unique_ptr<clang::ASTConsumer> make_declaration_watcher(bool default_device);

/// Puts the front end's marks on the device side's module.
void mark_declarations(Module& module, clang::CodeGenerator& generator);

/// In the functions that one side has emitted, warns of the calls that we lack, and refuses what only nvcc would.
void check_bodies(const Module& module, clang::CodeGenerator& generator, diagnostics& report);

}  // namespace lockstep::compiler
