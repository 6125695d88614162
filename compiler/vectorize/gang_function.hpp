// Turns a thread function into a gang function, which runs a gang's threads in step, under masks.
#pragma once

#include "widener.hpp"

namespace lockstep::compiler {

struct gang_function {
  Function* code;  ///< It still calls its barriers.
  uint64_t local_bytes;
  access_counts accesses;
};

/// `thread` is normalised, and has no hazards, or its lanes take turns.
gang_function make_gang_function(Function& thread, const control_flow& flow, const shapes& known,
                                 const row_walks& walks, const version& chosen);

}  // namespace lockstep::compiler
