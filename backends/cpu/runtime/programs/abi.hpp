// What the compiler's code and the runtime know of each other.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep::detail::cpu {

/// Rises with any change to this file, to services.inc or to the manifest.
constexpr unsigned abi_version = 6;

/// The functions of the runtime and of the checker that device code may call.
enum class service : unsigned {
#define LOCKSTEP_SERVICE(name) name,
#define LOCKSTEP_CHECK(name) name,
#include "services.inc"
  count
};

using any_function = void (*)();

/// The first argument of all device code. A worker has one. Through it the code needs no linking, and has no state.
struct kernel_context {
  unsigned* indices[4];  ///< threadIdx, blockIdx, blockDim and gridDim.
  std::byte* shared;     ///< The block's arena.
  void* const* symbols;  ///< The addresses of the manifest's symbols.
  const any_function* services;
};

/// As on a GPU, no variable has the offset 0 in shared memory.
constexpr std::size_t static_shared_offset = 1024;
constexpr std::size_t dynamic_shared_offset = std::size_t{128} * 1024;

/// A kernel's code. Its arguments lie in one buffer.
struct kernel_code {
  /// Runs `count` blocks along x from `blockIdx` on, in vectors; or returns false, if it does not serve their shape.
  /// It reads the count again after each block.
  bool (*run_blocks)(kernel_context* context, const void* arguments, const unsigned* count);
  void (*run_thread)(kernel_context* context, const void* arguments);
  bool never_splits = false;    ///< No other shape of block would get a `run_blocks` either.
  bool flushes = false;         ///< The processor must flush subnormals while it runs.
  std::size_t local_bytes = 0;  ///< What a thread of a GPU would have in local memory.
  const char* path = nullptr;   ///< Whether it is split, and if not, why, in words.
  /// A bit for each word of the arguments that must point into an allocation of its own, or be null.
  unsigned long long distinct_buffers = 0;
  std::size_t instructions = 0;  ///< Of one thread, before optimisation.
};

/// A GPU refuses to launch a kernel with more. Of its 512 KB, it keeps a little for itself.
constexpr std::size_t most_local_bytes = std::size_t{511} * 1024;

/// The code of a program that was finished when it was built.
struct finished_program {
  const char* digest;  ///< Of its unit; empty for all the relocatable ones together; null to end a list.
  const char* manifest;
  std::size_t manifest_bytes;
  const kernel_code* kernels;
  void* const* functions;  ///< By symbol.
  bool is_checked;
};

/// A kernel's stub, or the host's twin of a device variable.
struct host_symbol {
  void* address;
  const char* name;
};

/// What the object of one CUDA source registers.
struct unit {
  const char* image;  ///< A `unit_image`.
  std::size_t image_bytes;
  const host_symbol* symbols;
  std::size_t symbol_count;
  const finished_program* finished;  ///< Null if its kernels are finished when they are launched.
  const void* module;                ///< Differs between the program and each shared library.
};

/// What the compiler knows of an access, as bits.
namespace trait {
constexpr unsigned polls = 1;        ///< What it finds decides when a loop ends.
constexpr unsigned tests = 2;        ///< It decides a branch.
constexpr unsigned feeds_warp = 4;   ///< It goes into a warp call.
constexpr unsigned only_copied = 8;  ///< It is stored elsewhere, and not looked at.
constexpr unsigned for_block = 16;   ///< An atomic's scope.
constexpr unsigned relaxed = 32;     ///< By a memory order that says so.
constexpr unsigned unordered = 64;   ///< `atomicAdd` or one of its kin, which have no order to name.
constexpr unsigned may_lock = 128;   ///< One of those that waits for a constant, or swaps one in.
constexpr unsigned compares = 256;   ///< A compare-and-swap.
constexpr unsigned guesses = 512;    ///< A plain load of a word that the function also compares and swaps.
}  // namespace trait

/// A place in device code, for the checker.
struct source_place {
  const char* file;
  unsigned line;
  unsigned traits;
  const source_place* inlined_at;
  unsigned long long unused_bytes;  ///< A bit for each that a load has no use for.
  unsigned alignment;
  // The checker's site for this place, and the caller's for which that holds.
  mutable unsigned known_frame;
  mutable unsigned known_site;
  mutable std::uintptr_t last_address;  ///< Of a gang's first lane.
};

/// On each side of a local variable whose address escapes, in checked code.
constexpr std::size_t local_guard_bytes = 128;

/// A line that has run, or with an `arm` from 1 up, a way that a branch has taken.
struct coverage_point {
  const char* file;
  unsigned line;
  unsigned column;
  unsigned arm;
};

/// A checked gang has no more.
constexpr unsigned most_lanes = 32;

/// A value for each lane of a gang.
struct lane_words {
  static constexpr std::int64_t listed = INT64_MIN;

  std::uint64_t first;  ///< Or where they all are, if they are `listed`.
  std::int64_t stride;

  std::uint64_t operator[](unsigned lane) const {
    return stride == listed ? reinterpret_cast<const std::uint64_t*>(first)[lane] : first + lane * stride;
  }
};

/// Lanes that meet must all make the same kind of call.
enum class warp_call : unsigned { sync, vote, shuffle, match, reduce };

/// What an atomic does with the value that it finds. `store` may return it, but need not look at it.
enum class atomic_use : unsigned { load, store, update, compare };

}  // namespace lockstep::detail::cpu
