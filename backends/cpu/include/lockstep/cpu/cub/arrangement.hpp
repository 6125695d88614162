// CUB's direct loads and stores: between a tile in memory and each thread's array of items.
#pragma once

#include <climits>

#include <lockstep/cpu/cub/types.hpp>

namespace lockstep::detail::cpu {

/// Where in a tile a thread's items lie.
struct arrangement {
  int first;
  int step;

  static arrangement blocked(int thread, int count) { return {thread * count, 1}; }
  static arrangement striped(int thread, int threads) { return {thread, threads}; }
  static arrangement warp_striped(int thread, int count, int lanes = 32) {
    return {thread / lanes * lanes * count + thread % lanes, lanes};
  }

  /// Items beyond the tile's `valid` ones stay as they are.
  template <class Tile, class T, int Count>
  void load(Tile tile, T (&items)[Count], int valid = INT_MAX) const {
    for (int i = 0; i < Count && first + i * step < valid; ++i) items[i] = static_cast<T>(tile[first + i * step]);
  }

  template <class Tile, class T, int Count, class Default>
  void load(Tile tile, T (&items)[Count], int valid, Default beyond) const {
    for (T& item : items) item = static_cast<T>(beyond);
    load(tile, items, valid);
  }

  template <class Tile, class T, int Count>
  void store(Tile tile, const T (&items)[Count], int valid = INT_MAX) const {
    for (int i = 0; i < Count && first + i * step < valid; ++i) tile[first + i * step] = items[i];
  }
};

}  // namespace lockstep::detail::cpu

namespace cub {

// `bounds` is nothing, or the number of valid items in the tile, or for a load that and a value for the others.

template <class Tile, class T, int Count, class... Bounds>
void LoadDirectBlocked(int thread, Tile tile, T (&items)[Count], Bounds... bounds) {
  lockstep::detail::cpu::arrangement::blocked(thread, Count).load(tile, items, bounds...);
}
template <class T, int Count>
void LoadDirectBlockedVectorized(int thread, const T* tile, T (&items)[Count]) {
  LoadDirectBlocked(thread, tile, items);
}
template <int Threads, class Tile, class T, int Count, class... Bounds>
void LoadDirectStriped(int thread, Tile tile, T (&items)[Count], Bounds... bounds) {
  lockstep::detail::cpu::arrangement::striped(thread, Threads).load(tile, items, bounds...);
}
template <class Tile, class T, int Count, class... Bounds>
void LoadDirectWarpStriped(int thread, Tile tile, T (&items)[Count], Bounds... bounds) {
  lockstep::detail::cpu::arrangement::warp_striped(thread, Count).load(tile, items, bounds...);
}

template <class Tile, class T, int Count, class... Bounds>
void StoreDirectBlocked(int thread, Tile tile, T (&items)[Count], Bounds... bounds) {
  lockstep::detail::cpu::arrangement::blocked(thread, Count).store(tile, items, bounds...);
}
template <class T, int Count>
void StoreDirectBlockedVectorized(int thread, T* tile, T (&items)[Count]) {
  StoreDirectBlocked(thread, tile, items);
}
template <int Threads, class Tile, class T, int Count, class... Bounds>
void StoreDirectStriped(int thread, Tile tile, T (&items)[Count], Bounds... bounds) {
  lockstep::detail::cpu::arrangement::striped(thread, Threads).store(tile, items, bounds...);
}
template <class Tile, class T, int Count, class... Bounds>
void StoreDirectWarpStriped(int thread, Tile tile, T (&items)[Count], Bounds... bounds) {
  lockstep::detail::cpu::arrangement::warp_striped(thread, Count).store(tile, items, bounds...);
}

}  // namespace cub
