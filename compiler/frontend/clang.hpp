// The parts of clang that the front end uses, and all that differs between its versions 19 and 22.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "llvm.hpp"

namespace lockstep::compiler {

#if LLVM_VERSION_MAJOR >= 22

inline clang::DiagnosticOptions& options_argument(clang::DiagnosticOptions& options) { return options; }

inline void start_diagnostics(clang::CompilerInstance& compiler, clang::DiagnosticConsumer& consumer) {
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&consumer, false);
}

constexpr unsigned launch_in_kernel = clang::diag::err_cuda_device_kernel_launch_require_rdc;
constexpr std::array<const char*, 1> version_flags{"--no-offload-new-driver"};

#else

inline clang::DiagnosticOptions* options_argument(clang::DiagnosticOptions& options) {
  options.Retain();  // It is not the callee's to delete.
  return &options;
}

inline void start_diagnostics(clang::CompilerInstance& compiler, clang::DiagnosticConsumer& consumer) {
  compiler.createDiagnostics(&consumer, false);
}

constexpr unsigned launch_in_kernel = clang::diag::err_ovl_no_viable_function_in_call;
constexpr std::array<const char*, 0> version_flags{};

#endif

}  // namespace lockstep::compiler
