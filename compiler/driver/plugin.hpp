// The compiler plugin that splits kernels, in a Lockstep that was built with it.
#pragma once

#include "translate.hpp"

namespace lockstep::cc {

/// What makes the job's compiler load the plugin. Nothing if there is none, or it is not wanted, or it was built for
/// another compiler. Throws `failure` if a report is then asked for.
command plugin_flags(const translation& job);

/// Hands a build system's job to the compiler that can load the plugin, if that is wanted.
void prefer_plugins_compiler(translation& job);

}  // namespace lockstep::cc
