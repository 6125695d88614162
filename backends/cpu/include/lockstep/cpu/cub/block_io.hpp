// cub::BlockLoad and cub::BlockStore. A CPU gains nothing by transposing, but does so where the GPU does, because it
// shows: in the barriers, in the use of the storage, and in the items that a store leaves behind.
#pragma once

#include <lockstep/cpu/cub/block_exchange.hpp>

namespace lockstep::detail::cpu {

template <bool Transposes, class T, int Items>
using transpose_storage = collective<std::conditional_t<Transposes, T[Items], cub::NullType>>;

}  // namespace lockstep::detail::cpu

namespace cub {

enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
};

enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
};

template <class T, int SizeX, int Count, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int SizeY = 1, int SizeZ = 1>
class BlockLoad {
  static constexpr int threads = SizeX * SizeY * SizeZ;
  using exchange = BlockExchange<T, threads, Count, Algorithm == BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED>;
  using shared = lockstep::detail::cpu::transpose_storage<Algorithm >= BLOCK_LOAD_TRANSPOSE, T, threads * Count>;

 public:
  using TempStorage = typename shared::TempStorage;

  BlockLoad() = default;
  BlockLoad(TempStorage& storage) : shared_(storage) {}

  template <class Tile, class... Bounds>
  void Load(Tile tile, T (&items)[Count], Bounds... bounds) {
    const int thread = lockstep::detail::cpu::linear_thread();
    if constexpr (Algorithm == BLOCK_LOAD_STRIPED || Algorithm == BLOCK_LOAD_TRANSPOSE) {
      LoadDirectStriped<threads>(thread, tile, items, bounds...);
      if constexpr (Algorithm == BLOCK_LOAD_TRANSPOSE) exchange(shared_.room()).StripedToBlocked(items);
    } else if constexpr (Algorithm >= BLOCK_LOAD_WARP_TRANSPOSE) {
      LoadDirectWarpStriped(thread, tile, items, bounds...);
      exchange(shared_.room()).WarpStripedToBlocked(items);
    } else {
      LoadDirectBlocked(thread, tile, items, bounds...);
    }
  }

 private:
  shared shared_;
};

template <class T, int SizeX, int Count, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int SizeY = 1,
          int SizeZ = 1>
class BlockStore {
  static constexpr int threads = SizeX * SizeY * SizeZ;
  using exchange = BlockExchange<T, threads, Count, Algorithm == BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>;
  using shared = lockstep::detail::cpu::transpose_storage<Algorithm >= BLOCK_STORE_TRANSPOSE, T, threads * Count>;

 public:
  using TempStorage = typename shared::TempStorage;

  BlockStore() = default;
  BlockStore(TempStorage& storage) : shared_(storage) {}

  template <class Tile>
  void Store(Tile tile, T (&items)[Count], int valid = INT_MAX) {
    const int thread = lockstep::detail::cpu::linear_thread();
    if constexpr (Algorithm == BLOCK_STORE_STRIPED || Algorithm == BLOCK_STORE_TRANSPOSE) {
      if constexpr (Algorithm == BLOCK_STORE_TRANSPOSE) exchange(shared_.room()).BlockedToStriped(items);
      StoreDirectStriped<threads>(thread, tile, items, valid);
    } else if constexpr (Algorithm >= BLOCK_STORE_WARP_TRANSPOSE) {
      exchange(shared_.room()).BlockedToWarpStriped(items);
      StoreDirectWarpStriped(thread, tile, items, valid);
    } else {
      StoreDirectBlocked(thread, tile, items, valid);
    }
  }

 private:
  shared shared_;
};

}  // namespace cub
