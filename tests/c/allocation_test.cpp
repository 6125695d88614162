// Fails each allocation of each call in turn, on the host and on the backend. The call must report it or do without,
// hold on to nothing, and work the next time. Usage: c_allocation_tests FOLDER_OF_KNOWN_ANSWERS
//
// The program is linked from the shared library's objects, so that the linker can put it in front of the backend.
#include <omp.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <thread>

#include <lockstep/runtime/device_api.hpp>

extern "C" {
#include "support.h"
}

using lockstep::detail::device_api;
using lockstep::detail::memory_kind;

namespace {

std::atomic<long> until_failure = -1;  ///< Allocations that may still succeed; negative once one has failed.
std::atomic<long> held = 0;

bool may_allocate() { return until_failure-- != 0; }

void* host_allocation(std::size_t bytes, std::size_t alignment) {
  void* memory = nullptr;
  if (!may_allocate() || posix_memalign(&memory, alignment, bytes) != 0) throw std::bad_alloc();
  ++held;
  return memory;
}

void host_release(void* memory) {
  if (memory != nullptr) --held;
  std::free(memory);
}

}  // namespace

void* operator new(std::size_t bytes) { return host_allocation(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, std::align_val_t to) { return host_allocation(bytes, std::size_t(to)); }
void operator delete(void* memory) noexcept { host_release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { host_release(memory); }
void operator delete(void* memory, std::align_val_t /*to*/) noexcept { host_release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*to*/) noexcept { host_release(memory); }

const device_api& real_api_of(lockstep::backend b) asm("__real__ZN8lockstep6detail6api_ofENS_7backendE");
const device_api& failing_api_of(lockstep::backend b) asm("__wrap__ZN8lockstep6detail6api_ofENS_7backendE");

const device_api& failing_api_of(lockstep::backend b) {
  static const device_api& real = real_api_of(b);  // The program uses one backend.
  static const device_api failing = [] {
    device_api api = real;
    api.allocate = [](void** memory, std::size_t bytes, memory_kind kind) {
      const int status = real.allocate(memory, may_allocate() ? bytes : std::size_t{1} << 50, kind);
      if (status == 0) ++held;
      return status;
    };
    api.release = [](void* memory, memory_kind kind) {
      --held;
      return real.release(memory, kind);
    };
    return api;
  }();
  return failing;
}

namespace {

/// Runs `work` in a new thread, which has yet to make what the backend keeps for each, and waits until that is gone.
void in_a_new_thread(const auto& work) {
  lockstep_backend backend = LOCKSTEP_BACKEND_AUTO;
  OK(lockstep_get_backend(&backend));
  std::thread([&] {
    OK(lockstep_set_backend(backend));
    omp_set_num_threads(2);
    work();
    OK(lockstep_stream_synchronize(nullptr));
#ifndef KMP_VERSION_MAJOR  // LLVM's OpenMP hands the team on to the next thread, and crashes if it is joined here.
    omp_pause_resource_all(omp_pause_hard);  // Joins the verifier's team.
#endif
  }).join();
}

/// `call(workspace)` gives a status, and checks its own outputs.
void fail_each_allocation(const char* name, const auto& call) {
  long failures = 0;
  in_a_new_thread([&] { OK(call(nullptr)); });  // What the process keeps for good.
  for (long allowed = 0;; ++allowed) {
    long unused = 0;
    const long before = held;
    in_a_new_thread([&] {
      lockstep_workspace* workspace = nullptr;
      OK(lockstep_workspace_create(&workspace));
      until_failure = allowed;
      const lockstep_status status = call(workspace);
      unused = until_failure.exchange(-1);
      if (lockstep_is(status, LOCKSTEP_OUT_OF_MEMORY) == 0) OK(status);
      failures += lockstep_is(status, LOCKSTEP_OUT_OF_MEMORY);
      OK(call(workspace));
      OK(lockstep_workspace_destroy(workspace));
    });
    CHECK(held == before);
    if (unused >= 0) break;
  }
  std::printf("%s: %ld failures\n", name, failures);
  CHECK(failures > 0);
}

/// Runs `prove(challenger, proof)`, which must give the known answer, or else change neither.
lockstep_status checked(const auto& known, const auto& prove) {
  const decltype(known.proof) blank{};
  auto proof = blank;
  lockstep_challenger challenger = known.challenger;
  const lockstep_status status = prove(&challenger, &proof);
  const bool done = lockstep_is(status, LOCKSTEP_SUCCESS) != 0;
  SAME(proof, done ? known.proof : blank);
  if (done) check_next_challenge(known.field, challenger, known.next_challenge);
  if (!done) SAME(challenger, known.challenger);
  return status;
}

template <class Object>
lockstep_status make_and_drop(const auto& make, lockstep_status (*drop)(Object*)) {
  Object* object = nullptr;
  const lockstep_status status = make(&object);
  OK(drop(object));
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  start_tests(argc, argv);
  const known_assist assist = load_assist("assist/columns-33");
  const known_reduction whole = load_reduction("reduce/two-rounds");
  auto* const dense = static_cast<lockstep_felt*>(upload(whole.dense, whole.area * sizeof(lockstep_felt), nullptr));
  auto* const claims = static_cast<lockstep_ext*>(lasting(whole.problem.columns, sizeof(lockstep_ext)));
  using workspace = lockstep_workspace*;

  fail_each_allocation("workspace",
                       [](workspace) { return make_and_drop(lockstep_workspace_create, lockstep_workspace_destroy); });
  fail_each_allocation("memory", [](workspace) {
    return make_and_drop([](void** memory) { return lockstep_malloc(memory, 1000); }, lockstep_free);
  });
  if (lockstep_backend backend = 0; lockstep_get_backend(&backend), backend == LOCKSTEP_BACKEND_CPU) {
    fail_each_allocation("stream",  // A GPU's comes from its driver.
                         [](workspace) { return make_and_drop(lockstep_stream_create, lockstep_stream_destroy); });
  }
  fail_each_allocation("assist", [&](workspace memory) {
    return checked(assist, [&](auto* challenger, auto* proof) {
      return lockstep_prove_assist(assist.field, &assist.problem, challenger, proof, memory, nullptr);
    });
  });
  fail_each_allocation("claims", [&](workspace memory) {
    return lockstep_column_claims(whole.field, &whole.problem, dense, whole.area, claims, memory, nullptr);
  });
  fail_each_allocation("reduction", [&](workspace memory) {
    return checked(whole, [&](auto* challenger, auto* proof) {
      return lockstep_prove_reduction(whole.field, &whole.problem, dense, whole.area, challenger, proof, memory,
                                      nullptr);
    });
  });
  fail_each_allocation("assist's verifier", [&](workspace) {
    lockstep_challenger challenger = assist.challenger;
    return lockstep_verify_assist(assist.field, &assist.problem, &challenger, &assist.proof);
  });
  fail_each_allocation("reduction's verifier", [&](workspace) {
    lockstep_challenger challenger = whole.challenger;
    return lockstep_verify_reduction(whole.field, &whole.problem, &challenger, &whole.proof);
  });
  fail_each_allocation("machine", [&](workspace) {
    auto* const elements = reinterpret_cast<lockstep_ext*>(dense);
    return lockstep_evaluate_machine(whole.field, lockstep_jagged_machine(), elements, 8, 1, 2, elements + 8, nullptr);
  });
  drop_memory(dense);
  return 0;
}
