// Shares a loop among the threads of a grid.
#pragma once

#include <cstddef>

#include <lockstep/kernel/dialect.hpp>

namespace lockstep {

/// `for (std::size_t i : grid_items(n))` gives each i below n to one thread, in the order that suits the backend.
/// Within a launch, loops over the same n give a thread the same items.
class grid_items {
 public:
  struct iterator {
    std::size_t item;
    std::size_t step;

    __device__ std::size_t operator*() const { return item; }
    __device__ void operator++() { item += step; }
    __device__ bool operator!=(std::size_t end) const { return item < end; }
  };

  __device__ explicit grid_items(std::size_t count) { detail::deal_items(count, first_.item, end_, first_.step); }

  [[nodiscard]] __device__ iterator begin() const { return first_; }
  [[nodiscard]] __device__ std::size_t end() const { return end_; }

 private:
  iterator first_{};
  std::size_t end_ = 0;
};

}  // namespace lockstep
