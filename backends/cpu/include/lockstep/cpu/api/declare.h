// How the calls of CUDA's C APIs are declared. A call's symbol is its name; with LOCKSTEP_DETAIL_BESIDE_CUDA it is
// `lockstep_` and its name, so that one program can also hold NVIDIA's runtime.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

#define LOCKSTEP_CALL_AS(Result, name, ...) LOCKSTEP_DECLARE(Result, name, (__VA_ARGS__))

// The runtime's calls, which a kernel may name too.
#define LOCKSTEP_RUNTIME_CALL_AS(Result, name, ...) \
  LOCKSTEP_FOR_KERNELS(, Result, name, (__VA_ARGS__)) LOCKSTEP_CALL_AS(Result, name, __VA_ARGS__)
#define LOCKSTEP_CALL(name, ...) LOCKSTEP_RUNTIME_CALL_AS(cudaError_t, name, __VA_ARGS__)

// These have a second symbol, with that suffix, for code whose default stream is its thread's.
#define LOCKSTEP_CALL_WITH(suffix, name, parameters) \
  LOCKSTEP_FOR_KERNELS(, cudaError_t, name, parameters) LOCKSTEP_DECLARE_TWICE(cudaError_t, name, suffix, parameters)
#define LOCKSTEP_CALL_PTDS(name, ...) LOCKSTEP_CALL_WITH("_ptds", name, (__VA_ARGS__))
#define LOCKSTEP_CALL_PTSZ(name, ...) LOCKSTEP_CALL_WITH("_ptsz", name, (__VA_ARGS__))

// The same for a call that the CPU lacks (see unsupported.hpp), which belongs to the header's LOCKSTEP_FEATURE.
#define LOCKSTEP_LACKING_CALL_AS(Result, failure, title, name, suffix, ...) \
  LOCKSTEP_DECLARE_LACKING(Result, name, suffix, (__VA_ARGS__), LOCKSTEP_WORDS_FOR(LOCKSTEP_FEATURE, title), failure)
#define LOCKSTEP_LACKING_CALL_WITH(suffix, name, ...)                                                                 \
  LOCKSTEP_FOR_KERNELS(LOCKSTEP_WARNS(LOCKSTEP_WORDS_FOR(LOCKSTEP_FEATURE, #name)), cudaError_t, name, (__VA_ARGS__)) \
  LOCKSTEP_LACKING_CALL_AS(cudaError_t, cudaErrorNotSupported, #name, name, suffix, __VA_ARGS__)
#define LOCKSTEP_LACKING_CALL(name, ...) LOCKSTEP_LACKING_CALL_WITH("", name, __VA_ARGS__)
#define LOCKSTEP_LACKING_CALL_PTDS(name, ...) LOCKSTEP_LACKING_CALL_WITH("_ptds", name, __VA_ARGS__)
#define LOCKSTEP_LACKING_CALL_PTSZ(name, ...) LOCKSTEP_LACKING_CALL_WITH("_ptsz", name, __VA_ARGS__)

#define LOCKSTEP_WORDS_FOR(feature, title) "the call '" title "' (" feature ") is not supported on the CPU"

// The sources in toolkit/symbols redefine these three.
#define LOCKSTEP_DECLARE(Result, name, parameters) LOCKSTEP_PROTOTYPE(, Result, name, "", parameters)
#define LOCKSTEP_DECLARE_TWICE(Result, name, suffix, parameters) LOCKSTEP_PROTOTYPE(, Result, name, suffix, parameters)
#define LOCKSTEP_DECLARE_LACKING(Result, name, suffix, parameters, words, failure) \
  LOCKSTEP_PROTOTYPE(LOCKSTEP_WARNS(words), Result, name, "", parameters)

#ifdef LOCKSTEP_DETAIL_BESIDE_CUDA
#define LOCKSTEP_PREFIX_OF_SYMBOLS "lockstep_"
#else
#define LOCKSTEP_PREFIX_OF_SYMBOLS ""
#include <lockstep_toolkit.h>
#endif

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define LOCKSTEP_SYMBOL(name, suffix) __asm__(LOCKSTEP_PREFIX_OF_SYMBOLS #name suffix)
#elif defined(LOCKSTEP_DETAIL_BESIDE_CUDA)
#define LOCKSTEP_SYMBOL(name, suffix) __asm__(LOCKSTEP_PREFIX_OF_SYMBOLS #name)
#else
#define LOCKSTEP_SYMBOL(name, suffix)
#endif

// LOCKSTEP_OR gives a parameter its default. LOCKSTEP_HELPER starts a function that a C header defines.
#if defined(__CUDA__) && defined(__cplusplus)

// A second declaration: clang would refuse a program's own declaration of a function that is for both sides.
#define LOCKSTEP_FOR_KERNELS(attributes, Result, name, parameters) \
  extern "C" attributes                                            \
      __attribute__((device, annotate("lockstep.api"))) Result name parameters LOCKSTEP_SYMBOL(name, "");
#define LOCKSTEP_PROTOTYPE(attributes, Result, name, suffix, parameters) \
  extern "C" attributes Result name parameters LOCKSTEP_SYMBOL(name, suffix)
#define LOCKSTEP_WARNS(words) __attribute__((annotate("lockstep.lacks " words)))
#define LOCKSTEP_OR(value) = value
#define LOCKSTEP_HELPER extern "C++" inline __attribute__((host, device))

#elif defined(__cplusplus)

#define LOCKSTEP_PROTOTYPE(attributes, Result, name, suffix, parameters) \
  extern "C" Result name parameters LOCKSTEP_SYMBOL(name, suffix)
#define LOCKSTEP_FOR_KERNELS(attributes, Result, name, parameters)
#define LOCKSTEP_WARNS(words)
#define LOCKSTEP_OR(value) = value
#define LOCKSTEP_HELPER extern "C++" inline

#else

#define LOCKSTEP_PROTOTYPE(attributes, Result, name, suffix, parameters) \
  extern Result name parameters LOCKSTEP_SYMBOL(name, suffix)
#define LOCKSTEP_FOR_KERNELS(attributes, Result, name, parameters)
#define LOCKSTEP_WARNS(words)
#define LOCKSTEP_OR(value)
#define LOCKSTEP_HELPER static __inline__

#endif

// NOLINTEND(bugprone-macro-parentheses)
