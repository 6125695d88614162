// Random programs of streams, events, copies and host threads, held to a model that does each step at once.
//
// Each cell of memory is a vector of words. Before a step uses a cell, the program orders it after the cell's last use
// in one of the ways that CUDA has, or in none if the streams' own rules do that. Any order that is allowed then gives
// the model's result. Usage: streams_random [FIRST-SEED COUNT]
#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <thread>
#include <utility>

#include "report.cuh"

constexpr unsigned words = 96;
constexpr size_t bytes = words * sizeof(unsigned);
using vector = std::array<unsigned, words>;

__host__ __device__ inline unsigned blend(unsigned old, unsigned other, unsigned salt) {
  return (old ^ old >> 7) * 31 + other + salt;
}

__global__ void blend_cells(unsigned* to, const unsigned* from, unsigned salt) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = blend(to[i], from[i], salt);
}

void blend_on_host(unsigned* to, const unsigned* from, unsigned salt) {
  for (unsigned i = 0; i < words; ++i) to[i] = blend(to[i], from[i], salt);
}

enum memory_kind { device, pinned, managed };

/// Streams 0 and 1 are the legacy one and the thread's own, 2 and 3 are blocking, and 4 and 5 are not.
constexpr int stream_count = 6;
constexpr int nobody = -1;

/// What one host thread does. It shares all streams but its own with the other threads, and no memory.
class random_program {
 public:
  random_program(unsigned long long seed, const std::array<cudaStream_t, stream_count>& streams)
      : state_(seed), streams_(streams) {
    MUST(cudaEventCreateWithFlags(&event_, cudaEventDisableTiming));
    for (cell& each : cells_) {
      each.kind = static_cast<memory_kind>(below(4) % 3);
      MUST(each.kind == device   ? cudaMalloc(&each.memory, bytes)
           : each.kind == pinned ? cudaMallocHost(&each.memory, bytes)
                                 : cudaMallocManaged(&each.memory, bytes));
      upload(each, below(stream_count));
    }
  }

  /// Returns a hash of the cells, or 0 if they are not the model's.
  unsigned long long run(unsigned steps) {
    while (steps-- != 0) step();
    unsigned long long hash = 1;
    for (cell& each : cells_) {
      download(each, below(stream_count));
      for (const unsigned word : each.model) hash = mixed(hash + word);
      MUST(each.kind == pinned ? cudaFreeHost(each.memory) : cudaFree(each.memory));
    }
    MUST(cudaEventDestroy(event_));
    return agrees_ ? hash : 0;
  }

 private:
  struct cell {
    memory_kind kind = device;
    unsigned* memory = nullptr;
    vector model{};
    int last_user = nobody;
  };

  int below(int end) { return static_cast<int>(mixed(state_++) % end); }

  void make_host_wait(cell& used) {
    if (used.last_user == nobody) return;
    const cudaStream_t stream = streams_[std::exchange(used.last_user, nobody)];
    const int how = below(9);
    if (how == 0) return MUST(cudaDeviceSynchronize());
    if (how < 4) return MUST(cudaStreamSynchronize(stream));
    MUST(cudaEventRecord(event_, stream));
    if (how < 8) return MUST(cudaEventSynchronize(event_));
    while (cudaEventQuery(event_) == cudaErrorNotReady) std::this_thread::yield();
  }

  void add_wait(int waiter, int awaited) {
    MUST(cudaEventRecord(event_, streams_[awaited]));
    MUST(cudaStreamWaitEvent(streams_[waiter], event_));
  }

  /// Of the legacy stream's rule, this counts on the order with streams 2 and 3 alone.
  void claim(cell& used, int user) {
    const int last = used.last_user;
    const bool is_implied = last == nobody || last == user || (last * user == 0 && (last + user) / 2 == 1);
    if (!is_implied && below(8) == 0) {
      make_host_wait(used);
    } else if (!is_implied) {
      add_wait(user, last);
    }
    used.last_user = user;
  }

  /// A GPU may read the pinned source of a small copy to the device at once, if only the legacy stream's rule orders
  /// it.
  void claim_for_copy(cell& source, int user) {
    if (source.kind == pinned && source.last_user != nobody && source.last_user != user)
      add_wait(user, source.last_user);
    claim(source, user);
  }

  /// The source is pageable, and so is free again at once.
  void upload(cell& to, int user) {
    vector source;
    for (unsigned& word : source) word = static_cast<unsigned>(mixed(state_++));
    to.model = source;
    claim(to, user);
    MUST(cudaMemcpyAsync(to.memory, source.data(), bytes, cudaMemcpyDefault, streams_[user]));
    if (to.kind != device) MUST(cudaStreamSynchronize(streams_[user]));
    memset(source.data(), 0, bytes);
    asm volatile("" : : "r"(source.data()) : "memory");
  }

  void download(cell& from, int user) {
    vector seen{};
    claim(from, user);
    MUST(cudaMemcpyAsync(seen.data(), from.memory, bytes, cudaMemcpyDefault, streams_[user]));
    if (from.kind != device) MUST(cudaStreamSynchronize(streams_[user]));
    agrees_ = agrees_ && seen == from.model;
  }

  void step() {
    const int user = below(stream_count);
    const cudaStream_t stream = streams_[user];
    const int first = below(cells_.size());
    cell& to = cells_[first];
    cell& from = cells_[(first + 1 + below(cells_.size() - 1)) % cells_.size()];
    const auto salt = static_cast<unsigned>(below(256));
    const int kind = below(12);
    if (kind == 0) return upload(to, user);
    if (kind == 1) return download(from, user);
    if (kind == 2 && to.kind != device && from.kind != device) {
      make_host_wait(to);
      make_host_wait(from);
      blend_on_host(to.memory, from.memory, salt);
      return blend_on_host(to.model.data(), from.model.data(), salt);
    }
    claim(to, user);
    if (kind == 3) {
      MUST(user == 0 ? cudaMemset(to.memory, salt, bytes / 2) : cudaMemsetAsync(to.memory, salt, bytes / 2, stream));
      return static_cast<void>(memset(to.model.data(), salt, bytes / 2));
    }
    kind == 4 || kind == 8 ? claim_for_copy(from, user) : claim(from, user);
    if (kind == 4 && (to.kind != pinned || from.kind != pinned)) {
      MUST(user == 0 ? cudaMemcpy(to.memory + 8, from.memory, bytes / 2, cudaMemcpyDefault)
                     : cudaMemcpyAsync(to.memory + 8, from.memory, bytes / 2, cudaMemcpyDefault, stream));
      return static_cast<void>(memcpy(to.model.data() + 8, from.model.data(), bytes / 2));
    }
    blend_on_host(to.model.data(), from.model.data(), salt);
    if (kind < 8 && to.kind != device && from.kind != device) {
      using job = std::function<void()>;
      const auto call = [](void* which) { (*std::unique_ptr<job>(static_cast<job*>(which)))(); };
      return MUST(cudaLaunchHostFunc(stream, call,
                                     new job([salt, a = to.memory, b = from.memory] { blend_on_host(a, b, salt); })));
    }
    unsigned* source = from.memory;
    if (kind == 8) {
      MUST(cudaMallocAsync(&source, bytes, stream));
      MUST(cudaMemcpyAsync(source, from.memory, bytes, cudaMemcpyDefault, stream));
    }
    blend_cells<<<words / 32, 32, 0, stream>>>(to.memory, source, salt);
    if (kind == 8) MUST(cudaFreeAsync(source, stream));
  }

  unsigned long long state_;
  std::array<cudaStream_t, stream_count> streams_;
  std::array<cell, 8> cells_;
  cudaEvent_t event_ = nullptr;
  bool agrees_ = true;
};

int main(int count, char** arguments) {
  const unsigned first = count == 3 ? atoi(arguments[1]) : 1;
  const unsigned end = first + (count == 3 ? atoi(arguments[2]) : 24);
  bool all_agree = true;
  for (unsigned seed = first; seed != end; ++seed) {
    std::array<cudaStream_t, stream_count> streams{cudaStreamLegacy, cudaStreamPerThread};
    for (int i = 2; i < stream_count; ++i)
      MUST(cudaStreamCreateWithFlags(&streams[i], i < 4 ? cudaStreamDefault : cudaStreamNonBlocking));
    std::vector<unsigned long long> hashes(1 + seed % 4);
    std::vector<std::thread> threads;
    for (unsigned long long& hash : hashes)
      threads.emplace_back(
          [&, own = mixed(seed * 4 + threads.size())] { hash = random_program(own, streams).run(400); });
    for (std::thread& each : threads) each.join();
    printf("seed %u:", seed);
    for (const unsigned long long hash : hashes) printf(" %016llx", hash), all_agree = all_agree && hash != 0;
    printf("\n");
    for (int i = 2; i < stream_count; ++i) MUST(cudaStreamDestroy(streams[i]));
  }
  MUST(cudaGetLastError());
  return all_agree ? 0 : 1;
}
