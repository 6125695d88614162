// The steps that come before a kernel's way of running is chosen. They settle all its arithmetic, so that no result
// depends on that choice, on the block's shape or on the processor.
#pragma once

#include "pipelines.hpp"

namespace lockstep::compiler {

/// Links in the bodies of compiler/device that `module` calls.
void link_bodies(Module& module);

/// Inlines all that `root` calls, unless it is recursive or the result would be too large, and likewise in what is
/// left.
void inline_calls(Function& root, const pipelines& run);

/// Leaves in the module only what `roots` need, with each ready to be vectorised, instrumented or run as it is.
void prepare(Module& module, ArrayRef<Function*> roots, const pipelines& run);

/// Turns a kernel into a function of the address of its arguments.
Function* make_entry(Function& kernel);

// The passes of arithmetic, in their order.

/// A sum or difference of a product becomes one fused operation, where the flags allow it and nvcc would.
void fuse_products(Function& function);

/// Where the bits of a computed `float` can show, a NaN becomes the one that the GPU gives.
void canonicalise_nans(Function& function);

}  // namespace lockstep::compiler
