// The registry of all memory that the runtime knows. Any other is the host's, and pageable.
#pragma once

#include <atomic>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <vector>

#include <lockstep/cpu/api/managed.h>
#include <lockstep/cpu/runtime_types.h>

#include "api/contexts.hpp"
#include "api/devices.hpp"

namespace lockstep::detail::cpu {

constexpr std::size_t allocation_alignment = 512;

/// Counts the bytes that some allocations hold, and limits them.
struct memory_budget {
  explicit memory_budget(std::size_t bytes) : limit(bytes) {}

  [[nodiscard]] bool take(std::size_t bytes);

  std::atomic<std::size_t> limit;
  std::atomic<std::size_t> used = 0;
  std::atomic<std::size_t> most_used = 0;
  cudaMemPool_t handle = nullptr;  ///< Of the pool whose budget it is.
};

enum class allocation_kind {
  device,
  pinned,
  managed,
  kernel_heap,  ///< From `malloc` in a kernel.
  registered,   ///< The program's own memory.
  variable,     ///< The compiler's, or one of host loops that a symbol call has named.
  mapped,       ///< A range that the driver has mapped, and given access to.
  imported,     ///< Another process's.
};

/// The flags of a `__managed__` variable.
constexpr unsigned managed_variable = 1;

/// The flags of device memory that a graph allocates. Its launches are charged for it, and a reset leaves it.
constexpr unsigned of_graph = 1;

/// The flags of a mapped range that nothing may write.
constexpr unsigned read_only_range = 1;

unsigned long long new_allocation_id();

struct page_advice {
  bool read_mostly = false;
  cudaMemLocation preferred{};
  cudaMemLocation last_prefetch{};
  std::bitset<most_devices + 1> accessed_by;  ///< The host comes last.
};

struct allocation_record {
  std::byte* start;
  std::size_t bytes;
  allocation_kind kind;
  unsigned flags = 0;
  std::shared_ptr<memory_budget> pool = nullptr;  ///< Charged besides the device's own budget.
  int device = current_device();
  context_state* context = &owning_context();
  unsigned long long id = new_allocation_id();
  bool is_shared = false;                ///< With other processes.
  bool syncs_copies = false;             ///< Only remembered, for the driver.
  std::vector<page_advice> advice = {};  ///< For each page of managed memory.

  [[nodiscard]] bool is_pooled() const { return pool != nullptr && kind != allocation_kind::kernel_heap; }

  [[nodiscard]] bool is_of_graph() const { return kind == allocation_kind::device && flags == of_graph; }

  /// The bytes from `pointer`, which lies inside, to the end.
  [[nodiscard]] std::size_t bytes_from(const void* pointer) const {
    return bytes - static_cast<std::size_t>(static_cast<const std::byte*>(pointer) - start);
  }
};

/// A device's share of the machine's memory, or its container's. Refusing more makes an impossible allocation fail at
/// once, where the system would overcommit and AddressSanitizer would abort.
memory_budget& device_budget(int device = current_device());

/// For pinned and managed memory, which no device has to hold.
memory_budget& host_budget();

/// On the current device. For no bytes, `*memory` becomes null.
cudaError_t allocate(void** memory, std::size_t bytes, allocation_kind kind, unsigned flags = 0,
                     std::shared_ptr<memory_budget> pool = nullptr, std::size_t alignment = allocation_alignment);

/// Adds memory that the runtime does not own. False if it overlaps some that is known.
bool adopt(const void* start, std::size_t bytes, allocation_kind kind, unsigned flags = 0);

/// False unless an allocation of one of the `kinds` begins at `start`.
bool release(void* start, std::initializer_list<allocation_kind> kinds);

/// The status of a call that was to free `pointer`, and could not.
cudaError_t refuse_free(const void* pointer);

/// The current context's. What a device's contexts share, such as variables, goes with the last.
void release_all(bool is_last);

/// The allocation that holds `pointer`, or null.
std::shared_ptr<allocation_record> find_allocation(const void* pointer);

/// How many bytes a copy may read or write from `pointer`, which `known` holds. Mapped ranges that touch are as one.
std::size_t usable_bytes(const allocation_record& known, const void* pointer, bool writes);

}  // namespace lockstep::detail::cpu
