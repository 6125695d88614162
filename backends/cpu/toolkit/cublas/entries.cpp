// Defines each routine of the table, as a jump to the function that serves all its types.
#include <lockstep/cpu/cublas/calls.h>

#include "../symbols/define_as.hpp"
#include "other_routines.hpp"

namespace {

namespace blas = lockstep::detail::cpu::blas;

template <class Routine, class Function>
struct entry;

template <class Routine, class... Parameters>
struct entry<Routine, cublasStatus_t(cublasHandle_t, Parameters...)> {
  static cublasStatus_t call(cublasHandle_t handle, Parameters... arguments) {
    return handle == nullptr ? CUBLAS_STATUS_NOT_INITIALIZED : Routine::run(*handle, arguments...);
  }
};

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define LOCKSTEP_ENTRY(symbol, title, routine, type)                                 \
  struct routine_##symbol {                                                          \
    template <class... Arguments>                                                    \
    static cublasStatus_t run(const cublasContext& handle, Arguments... arguments) { \
      return blas::routine({title, handle, type}, arguments...);                     \
    }                                                                                \
  };                                                                                 \
  LOCKSTEP_DEFINE_AS(symbol, "", entry<routine_##symbol, decltype(symbol)>::call);
#define LOCKSTEP_V1(name, W, routine, type, ...) LOCKSTEP_ENTRY(name##W, #name #W, routine, type)
#define LOCKSTEP_V2(name, W, routine, type, ...) LOCKSTEP_ENTRY(name##_v2##W, #name #W, routine, type)
// NOLINTEND(bugprone-macro-parentheses)

LOCKSTEP_BLAS_ROUTINES(LOCKSTEP_V1, LOCKSTEP_V2)
