// Runs LLVM's own passes, given as text, and its code generator.
//
// LOCKSTEP_SPLIT_VERIFY in the environment runs LLVM's verifier before each. LOCKSTEP_SPLIT_PRINT prints the code too.
#pragma once

#include <memory>

#include "llvm.hpp"

namespace lockstep::compiler {

enum class instruction_set { baseline, avx2, avx512 };

class pipelines {
 public:
  pipelines();
  pipelines(const pipelines&) = delete;
  pipelines& operator=(const pipelines&) = delete;
  ~pipelines();

  void operator()(Function& function, StringRef text) const;
  void operator()(Module& module, StringRef text) const;

  /// Makes it a module for the CPU.
  void adopt(Module& module) const;

  /// The bytes of an object file.
  std::string emit(Module& module) const;

 private:
  struct state;
  std::unique_ptr<state> state_;
};

/// With `tuned`, the code is also scheduled for this machine's processor.
void choose_processor(Function& function, instruction_set processor, bool tuned);

}  // namespace lockstep::compiler
