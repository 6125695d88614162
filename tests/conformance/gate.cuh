// Holds a stream's later work back until the host lets it go.
#pragma once

#include "report.cuh"

static __global__ void wait_for_ticket(const volatile unsigned* opened, unsigned ticket) {
  while (*opened < ticket) {
  }
}

/// Only one is closed at a time.
class gate {
 public:
  explicit gate(cudaStream_t stream) : ticket_(++tickets_) {
    if (opened_ == nullptr) {
      MUST(cudaMallocHost(&opened_, sizeof *opened_));
      *opened_ = 0;
    }
    wait_for_ticket<<<1, 1, 0, stream>>>(opened_, ticket_);
  }
  gate(const gate&) = delete;
  gate& operator=(const gate&) = delete;
  ~gate() { open(); }

  void open() const { __atomic_store_n(opened_, ticket_, __ATOMIC_SEQ_CST); }

 private:
  static inline unsigned* opened_ = nullptr;
  static inline unsigned tickets_ = 0;
  unsigned ticket_;
};
