// What one stage of the compiler tells the later ones, as attributes and module flags.
#pragma once

#include "llvm.hpp"

namespace lockstep::compiler {

namespace mark {

// From the front end.
constexpr StringLiteral kernel = "lockstep-kernel";            ///< The most threads that its blocks may have.
constexpr StringLiteral host_only = "lockstep-host-only";      ///< On a function that has no device side.
constexpr StringLiteral runtime_api = "lockstep-runtime-api";  ///< On a call of CUDA's that only the host can make.
constexpr StringLiteral clusters = "lockstep-clusters";
constexpr StringLiteral place = "lockstep-place";  ///< Where the program declares a variable for the device.
constexpr StringLiteral title = "lockstep-title";
constexpr StringLiteral managed = "lockstep-managed";

// From lowering.
constexpr StringLiteral shared = "lockstep-shared";    ///< Once linked, with a number.
constexpr StringLiteral flushes = "lockstep.flushes";  ///< Metadata: no subnormal float passes through the instruction.
constexpr StringLiteral constant = "lockstep-constant";

// From linking.
constexpr StringLiteral symbol = "lockstep-symbol";  ///< Its number in the manifest.
constexpr StringLiteral offset = "lockstep-offset";  ///< Of a shared variable that all kernels must agree on.

// From finishing.
constexpr StringLiteral on_flushing_processor = "lockstep-on-flushing-processor";  ///< On a kernel.

// Module flags. Linking keeps the highest.
constexpr StringLiteral architecture = "lockstep.architecture";
constexpr StringLiteral cubin = "lockstep.cubin";
constexpr StringLiteral oldest_card = "lockstep.oldest_card";
constexpr StringLiteral debugging = "lockstep.debugging";  ///< A `debug_level`.
constexpr StringLiteral no_split = "lockstep.no_split";
constexpr StringLiteral checked = "lockstep.checked";
constexpr StringLiteral agreed_end = "lockstep.agreed_end";  ///< Of the shared variables that have an `offset`.
/// A function that is called through a pointer may have convergence points.
constexpr StringLiteral converges_by_pointer = "lockstep.converges_by_pointer";
/// One may meet other threads, or wait for them.
constexpr StringLiteral waits_by_pointer = "lockstep.waits_by_pointer";
constexpr StringLiteral address_sanitizer = "lockstep.address_sanitizer";

}  // namespace mark

enum debug_level : unsigned { no_debugging, with_lines, unoptimised };

inline unsigned flag_of(const Module& module, StringRef name) {
  const auto* const value = mdconst::extract_or_null<ConstantInt>(module.getModuleFlag(name));
  return value != nullptr ? static_cast<unsigned>(value->getZExtValue()) : 0;
}

inline Attribute mark_of(const Value* value, StringRef name) {
  if (const auto* const function = dyn_cast<Function>(value)) return function->getFnAttribute(name);
  const auto* const variable = dyn_cast<GlobalVariable>(value);
  return variable != nullptr ? variable->getAttribute(name) : Attribute();
}

inline bool has_mark(const Value* value, StringRef name) { return mark_of(value, name).isValid(); }

inline uint64_t number_of(const Value* value, StringRef name) {
  uint64_t number = 0;
  return mark_of(value, name).getValueAsString().getAsInteger(10, number) ? 0 : number;
}

inline void set_mark(GlobalObject& object, StringRef name, const Twine& text = "") {
  if (auto* const function = dyn_cast<Function>(&object)) return function->addFnAttr(name, text.str());
  cast<GlobalVariable>(object).addAttribute(name, text.str());
}

/// The one variable that stands for all `extern __shared__` arrays of a linked program.
constexpr StringLiteral dynamic_shared_name = "lockstep.dynamic_shared";

/// The variables that <lockstep/cpu/compiled/steps.hpp> declares, in the order of `lockstep_device_index`.
constexpr std::array<StringLiteral, 4> index_variables{"lockstep_thread_index", "lockstep_block_index",
                                                       "lockstep_block_extent", "lockstep_grid_extent"};

/// A function's or a variable's name for diagnostics: demangled, without parameters and anonymous namespaces.
std::string title_of(const GlobalValue& value);

/// The innermost place that led to `place` and is not in Lockstep's CPU backend or in a library.
const DILocation* users_place(const DILocation* place);

}  // namespace lockstep::compiler
