// What the code that lockstep-cc writes calls.
//
// As with nvcc, a `__global__` function is a stub that host code calls like any other. It takes the newest pending
// launch of its thread and runs the kernel's body over that grid. The runtime can also call a stub with no arguments
// at all, as an inquiry: it then touches none of them, and only tells its facts.
#pragma once

#include <type_traits>

#include <lockstep/cpu/steps.hpp>

namespace lockstep::detail::cpu {

/// The `<<<...>>>` of a launch, until a stub takes it. They form a stack, since an argument may launch a kernel too.
class pending_launch {
 public:
  pending_launch(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr);
  explicit pending_launch(const grid_config& config, const char* name = nullptr);
  pending_launch(const pending_launch&) = delete;
  pending_launch& operator=(const pending_launch&) = delete;
  ~pending_launch();

  grid_config config;
  const char* name;  ///< If not null, what diagnostics call the kernel.
  cudaError_t status = cudaErrorInvalidDeviceFunction;
  pending_launch* older;
};

/// What is known of a kernel only at run time. All zero at the start.
struct kernel_state {
  size_t static_shared_bytes;
  int dynamic_shared_bytes_plus_one;  ///< What the program has opted in to.
  int carveout_plus_one;
};

struct kernel_facts {
  const char* name;
  unsigned max_threads;
  kernel_state* state;
  void (*launch)(const kernel_facts& self, void** arguments);
};

/// Whether this call of a stub is an inquiry, which it has then answered.
bool answer_inquiry(const kernel_facts& facts);

void run_pending(const kernel_facts& facts, bound_kernel kernel);

/// Takes the arguments of `__launch_bounds__`.
template <class... Others>
constexpr unsigned launch_bound(long long threads = 0, Others... /*hints*/) {
  return threads > 0 && threads < 1024 ? static_cast<unsigned>(threads) : 1024;
}

/// How an argument reaches a thread. On a GPU, that runs no constructor and no destructor.
enum class passing { value, bytes, shared, reference };

template <class P>
constexpr passing passing_of() {
  return std::is_reference<P>::value                                   ? passing::reference
         : !step::watched && std::is_const<P>::value && sizeof(P) > 64 ? passing::shared
         : std::is_trivially_copy_constructible<P>::value              ? passing::value
                                                                       : passing::bytes;
}

template <class P, passing = passing_of<typename std::conditional<std::is_reference<P>::value, char&, P>::type>()>
struct argument {
  using type = P;
  static argument from(P& given) { return {given}; }
  static argument at(void* address) {
    alignas(argument) unsigned char bytes[sizeof(P)];  // The caller's variable may be of another type of the same size.
    __builtin_memcpy(bytes, address, sizeof(P));
    return *__builtin_launder(reinterpret_cast<argument*>(bytes));
  }
  P& get() { return value; }

  P value;
};

template <class P>
struct argument<P, passing::bytes> {
  using type = P&;
  static argument from(P& given) { return at(__builtin_addressof(given)); }
  static argument at(const void* address) {
    argument copy;
    __builtin_memcpy(copy.bytes, address, sizeof(P));
    return copy;
  }
  P& get() { return *__builtin_launder(reinterpret_cast<P*>(bytes)); }

  alignas(P) unsigned char bytes[sizeof(P)];
};

/// A large constant is not worth copying for each thread.
template <class P>
struct argument<P, passing::shared> {
  using type = P&;
  static argument from(P& given) { return {__builtin_addressof(given)}; }
  static argument at(void* address) { return {static_cast<P*>(address)}; }
  P& get() { return *pointer; }

  P* pointer;
};

template <class P>
struct argument<P&, passing::reference> {
  using type = P&;
  static argument from(P& given) { return {__builtin_addressof(given)}; }
  static argument at(void* address) { return {*static_cast<P**>(address)}; }
  P& get() { return *pointer; }

  P* pointer;
};

/// The type that the body has for a parameter declared as `P`.
template <class P>
using parameter = typename argument<P>::type;

/// Undoes `parameter`, if `Seen` is the parameter's type and not that of something that hides its name.
template <class P, class Seen>
using as_declared = typename std::conditional<std::is_same<Seen, parameter<P>>::value, P, Seen>::type;

template <class Kernel>
struct state_of {
  static kernel_state value;
};

template <class Kernel>
kernel_state state_of<Kernel>::value;

/// Naming `counted` adds the bytes to the kernel's, once, when the program starts.
template <class Kernel, int Which, size_t Bytes>
struct static_shared {
  static const size_t counted;
};

template <class Kernel, int Which, size_t Bytes>
const size_t static_shared<Kernel, Which, Bytes>::counted = state_of<Kernel>::value.static_shared_bytes += Bytes;

template <size_t... Indices>
struct positions {};

template <size_t Count, size_t... Indices>
struct first_positions : first_positions<Count - 1, Count - 1, Indices...> {};

template <size_t... Indices>
struct first_positions<0, Indices...> : positions<Indices...> {};

/// `Kernel` is a type that only this kernel has. `Code` is its body, a lambda that captures nothing.
template <class Kernel, class Code, class... P>
class stub {
 public:
  static kernel_facts facts(const char* name, unsigned max_threads) {
    return {name, max_threads, &state_of<Kernel>::value, launch_from_addresses};
  }

  static void launch(const kernel_facts& facts, P&... given) { run(facts, argument<P>::from(given)...); }

 private:
  static void launch_from_addresses(const kernel_facts& facts, void** addresses) {
    if (sizeof...(P) != 0 && addresses == nullptr) return run_pending(facts, {});
    unpack(facts, addresses, first_positions<sizeof...(P)>());
  }

  template <size_t... Indices>
  static void unpack(const kernel_facts& facts, void** addresses, positions<Indices...> /*all*/) {
    static_cast<void>(addresses);
    run(facts, argument<P>::at(addresses[Indices])...);
  }

  static void run(const kernel_facts& facts, argument<P>... arguments) {
    const auto body = [arguments...]() mutable {
      const char no_state = 0;
      reinterpret_cast<const Code&>(no_state)(arguments.get()...);
    };
    run_pending(facts, step::binding(facts.name, body).kernel);
  }
};

/// g++'s UBSan finds no object large enough for an array of unknown bound.
template <class Reference>
__attribute__((no_sanitize("undefined"))) Reference dynamic_shared_as() {
  return reinterpret_cast<Reference>(dynamic_shared);
}

/// `threadIdx` and its kin with members that are no bit-fields, to which a forwarding reference could not bind.
inline uint3 plain_index(index3 index) { return index; }

/// A variable of the user's may have one of those names.
template <class T>
constexpr T& plain_index(T& other) {
  return other;
}

/// Whether the caller is part of a kernel.
inline bool on_device() { return running_body != nullptr; }

// A call of either stops the build, unless it is in code that nothing uses.

[[noreturn]] __attribute__((
    error("inline PTX is not supported on the CPU. If the code has another way for the host, "
          "-U__CUDA_ARCH__ chooses that"))) void
inline_ptx();

[[noreturn]] __attribute__((error("dynamic parallelism, a launch from a kernel, is not supported on the CPU"))) void
dynamic_parallelism();

}  // namespace lockstep::detail::cpu
