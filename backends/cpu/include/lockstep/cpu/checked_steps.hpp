// The steps of steps.hpp, for a kernel that the checker watches. plain_steps.hpp says what each does.
#pragma once

#include <lockstep/cpu/grid.hpp>

namespace lockstep::detail::cpu::checked {

constexpr bool watched = true;

/// Gives the thread that `threadIdx` names a copy of the body, on its own stack, and runs that.
void run_thread();

struct binding {
  template <class Body>
  binding(const char* name, const Body& given)
      : kernel{name, this, nullptr, run_thread},
        body(__builtin_addressof(given)),
        bytes(sizeof(Body)),
        alignment(alignof(Body)),
        run(run_as<Body>) {}
  binding(const binding&) = delete;
  binding& operator=(const binding&) = delete;

  template <class Body>
  static void run_as(void* copy) {
    (*static_cast<Body*>(copy))();
  }

  bound_kernel kernel;
  const void* body;
  size_t bytes;
  size_t alignment;
  void (*run)(void* copy);
};

/// `which` tells apart the barriers of one line.
void barrier(int which = 0);
int count_at_barrier(bool counted);
void grid_barrier();
void let_block_run();

constexpr bool is_alone(unsigned /*mask*/) { return false; }
exchange meet(warp_call call, unsigned mask, unsigned long long value);
unsigned converge(unsigned long long place);
void take_from(unsigned mask, unsigned lane);

struct atomic {
  atomic(const void* address, size_t bytes, atomic_use use);
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  ~atomic();
};

void order_as(int order);

void load_volatile(void* to, const void* from, size_t bytes, size_t alignment);
void store_volatile(void* to, const void* from, size_t bytes, size_t alignment);

template <class T>
T load_afresh(const T* address) {
  alignas(T) unsigned char bytes[sizeof(T)];
  load_volatile(bytes, address, sizeof(T), alignof(T));
  return *__builtin_launder(reinterpret_cast<T*>(bytes));
}

template <class T>
void store_through(T* address, const T& value) {
  store_volatile(address, __builtin_addressof(value), sizeof(T), alignof(T));
}

size_t shared_offset(const void* pointer);
void* shared_pointer(size_t offset);

// What the code that lockstep-cc writes calls.

/// Memory between guards, for a `__shared__` variable of the calling operating-system thread.
void* shared_variable(size_t bytes, size_t alignment, const char* name, const char* place);

template <class T>
T& shared_as(size_t alignment, const char* name, const char* place) {
  return *static_cast<T*>(shared_variable(sizeof(T), alignment, name, place));
}

/// A source has a variable of this name on the device.
void declare_variable(const char* name, const char* place);

/// A volatile read on this line is one turn of a wait.
void declare_wait_line(const char* file, unsigned line);

}  // namespace lockstep::detail::cpu::checked
