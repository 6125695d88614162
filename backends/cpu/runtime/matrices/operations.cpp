// A warp's operations on matrices, for vector code and on fibers; and those that only move elements.
#include <bit>
#include <cstring>

#include <lockstep/cpu/steps.hpp>

#include "api/of_thread.hpp"
#include "programs/launch.hpp"
#include "scheduler/block_scheduler.hpp"
#include "scheduler/watcher.hpp"
#include "tile.hpp"

namespace lockstep::detail::cpu {
namespace {

/// In registers, too, a matrix of 8 by 8 halves lies row after row.
constexpr std::size_t row_bytes = 16;

void transpose(const std::uint32_t* from, std::uint32_t* to) {
  using row = std::uint16_t __attribute__((vector_size(row_bytes)));
  std::array<row, 8> rows;
  std::memcpy(rows.data(), from, sizeof rows);
  for (int round = 0; round < 3; ++round) {
    const std::array<row, 8> old = rows;
    for (std::size_t i = 0; i < 4; ++i) {
      rows[2 * i] = __builtin_shufflevector(old[i], old[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
      rows[2 * i + 1] = __builtin_shufflevector(old[i], old[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
    }
  }
  std::memcpy(to, rows.data(), sizeof rows);
}

void* row_named_by(warp_tile& tile, unsigned lane) { return std::bit_cast<void*>(tile.wide(b_slot, lane)); }

void move_rows(matrix_operation move, warp_tile& tile) {
  const bool loads = move.action == matrix_action::load;
  std::uint32_t* const held = tile[loads ? result_slot : a_slot];
  const auto transpose_all = [&] {
    for (std::size_t i = 0; move.variant != 0 && i < move.count; ++i) transpose(held + 32 * i, held + 32 * i);
  };
  if (!loads) transpose_all();
  for (unsigned lane = 0; lane < 8U * move.count; ++lane) {
    void* const row = row_named_by(tile, lane);
    if (std::bit_cast<std::uintptr_t>(row) % row_bytes != 0)
      fail_with(cudaErrorMisalignedAddress, "a row of ldmatrix or stmatrix must start at a multiple of 16 bytes");
    void* const own = held + std::size_t{4} * lane;
    std::memcpy(loads ? own : row, loads ? row : own, row_bytes);
  }
  if (loads) transpose_all();
}

struct fiber_tile {
  warp_tile tile;
  unsigned operations;  ///< That have been done.
};

fiber_tile& own_tile(unsigned rank) {
  static __thread fiber_tile* tiles;
  if (tiles == nullptr) tiles = (unwatched(), of_thread<std::array<fiber_tile, 32>>().data());
  return tiles[rank / 32];
}

}  // namespace

extern "C" {

void lockstep_operate_on_tile(unsigned bits, warp_tile& tile) {
  const auto operation = std::bit_cast<matrix_operation>(bits);
  if (operation.action <= matrix_action::quad_products) return multiply(operation, tile);
  operation.action == matrix_action::transpose ? transpose(tile[a_slot], tile[result_slot])
                                               : move_rows(operation, tile);
}

void lockstep_device_post(unsigned slot, unsigned word) noexcept {
  const unsigned rank = this_fiber()->rank;
  own_tile(rank).tile[slot][rank % 32] = word;
}

// The first lane that goes on does the work, before any can post again.
void lockstep_device_operate(unsigned operation) noexcept {
  const unsigned rank = this_fiber()->rank;
  fiber_tile& own = own_tile(rank);
  const auto move = std::bit_cast<matrix_operation>(operation);
  const bool loads = move.action == matrix_action::load;
  const compiled_launch* const launch = running_launch();  // Its services may be the checker's.
  const any_function* const services = launch != nullptr ? launch->services : runtime_services();
  const auto meet_warp =
      reinterpret_cast<void (*)(unsigned)>(services[static_cast<unsigned>(service::lockstep_device_sync_warp)]);
  if (watcher != nullptr && (loads || move.action == matrix_action::store)) {
    meet_warp(~0U);  // The rows move only when all lanes have come.
    if (rank % 32 < 8U * move.count)
      watcher->service_access(row_named_by(own.tile, rank % 32), row_bytes,
                              loads ? service_use::read : service_use::write);
  }
  const unsigned before = own.operations;
  meet_warp(~0U);
  if (own.operations != before) return;
  ++own.operations;
  const unwatched runtime;
  lockstep_operate_on_tile(operation, own.tile);
}

unsigned lockstep_device_result(unsigned slot) noexcept {
  const unsigned rank = block.running->rank;
  return own_tile(rank).tile[slot][rank % 32];
}

}  // extern "C"

}  // namespace lockstep::detail::cpu
