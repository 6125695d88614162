// Faulty programs, each with its mended twin. They are plain CUDA, so that compute-sanitizer can run them too.
// A comment that names a case marks a line that its report must give.
#pragma once

#include <cstddef>

struct test_case {
  test_case(const char* name, const char* word, void (*run)(bool faulty));

  const char* name;
  const char* word;
  void (*run)(bool faulty);
  const test_case* next;
};

#define CASE(name, word)                                       \
  static void run_##name(bool faulty);                         \
  static const test_case case_##name(#name, word, run_##name); \
  static void run_##name(bool faulty)

template <class T = int>
T* zeros(size_t count) {
  T* made = nullptr;
  cudaMalloc(&made, count * sizeof(T));
  cudaMemset(made, 0, count * sizeof(T));
  return made;
}
