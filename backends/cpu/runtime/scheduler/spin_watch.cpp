#include "spin_watch.hpp"

#include <algorithm>
#include <cstdio>
#include <string>

#include <lockstep/runtime/kernel_name.hpp>

#include "block_scheduler.hpp"
#include "faults/fault_report.hpp"

namespace lockstep::detail::cpu {
namespace {

/// That a thread makes between two yields. They take a GPU about as long as the shortest sleep.
constexpr unsigned polls_in_turn = full_patience / poll_cost;

constexpr unsigned polls_to_report = 16 * polls_in_turn;

std::string thread_at(unsigned rank) {
  return coordinates({rank % blockDim.x, rank / blockDim.x % blockDim.y, rank / blockDim.x / blockDim.y});
}

}  // namespace

bool spin_watch::is_new(const volatile void* address) {
  const std::size_t hash = reinterpret_cast<std::uintptr_t>(address) * 0x9e3779b97f4a7c15 >> 49;
  if (address == nullptr || polled_[hash]) return false;
  if (++polled_count_ > polled_.size() / 8) polled_.reset(), polled_count_ = 0;
  polled_[hash] = true;
  return true;
}

void spin_watch::forget(block_dealer& dealer) {
  dealer.note_spin_ended(standing_);
  has_samples_ = false;
  if (std::exchange(polled_count_, 0) != 0) polled_.reset();
  if (std::exchange(report_polls_, 0) != 0) places_ = {};
}

void spin_watch::end_calm(block_dealer& dealer, steady_clock::time_point now) {
  dealer.note_spin_ended(standing_);
  calm_since_ = now;
  round_polls_ = calm_polls_ = polls_awake_ = waiting_warps_ = 0;
  on_memory_ = false;
}

courtesy spin_watch::note(block_dealer& dealer, const poll& sample, unsigned rank, const wait_list* waits) {
  if (sample.kind == poll_kind::changed) return courtesy::none;
  const bool is_first = !std::exchange(has_samples_, true);
  const bool ends_round = rank <= std::exchange(last_rank_, rank);
  if (is_new(sample.address) || is_first) {
    end_calm(dealer, repeating_since_ = steady_clock::now());
    return courtesy::none;
  }
  if (dealer.wants_report() && places_[rank] == nullptr) places_[rank] = sample.place != nullptr ? sample.place : "";
  const unsigned polls = sample.kind == poll_kind::clock ? full_patience / clock_cost : polls_in_turn;
  round_polls_ = std::max(round_polls_, sample.kind == poll_kind::yielded ? 1 : polls);
  on_memory_ = on_memory_ || (sample.kind != poll_kind::clock && sample.kind != poll_kind::fence);
  if (sample.kind != poll_kind::read && sample.kind != poll_kind::fence) waiting_warps_ |= 1U << rank / 32;
  return ends_round ? end_round(dealer, waits) : courtesy::none;
}

courtesy spin_watch::end_round(block_dealer& dealer, const wait_list* waits) {
  using namespace std::chrono_literals;
  const auto now = steady_clock::now();
  const unsigned polls = std::exchange(round_polls_, 0);
  if (dealer.wants_report() && report_polls_ < polls_to_report) {
    report_polls_ += waits != nullptr ? polls : 2;  // Each of up to 32 gangs has 32 rounds in a row.
    if (report_polls_ >= polls_to_report) report(dealer);
  }

  // A loop may count its own turns as it waits.
  const bool is_stubborn = now - repeating_since_ > 1s && waiting_warps_ != 0;
  const bool has_changed_memory = std::exchange(block.has_changed_memory, false);
  if (has_changed_memory && !is_stubborn) {
    end_calm(dealer, now);
    return courtesy::none;
  }
  calm_polls_ = std::min(calm_polls_ + polls, 1U << 30);
  polls_awake_ += polls;
  if (calm_polls_ < 8 * polls_in_turn || polls_awake_ < polls_in_turn) return courtesy::none;
  polls_awake_ = 0;

  // A warp that runs and does not poll may be what the others wait for.
  bool all_wait = !has_changed_memory && (waits != nullptr || waiting_warps_ != 0);
  for (unsigned warp = 0; waits != nullptr && warp < waits->warps(); ++warp)
    all_wait = all_wait && (waits->ready()[warp] == 0 || (waiting_warps_ >> warp & 1) != 0);
  if (all_wait || now - calm_since_ > 5ms) dealer.note_spin(standing_, on_memory_);
  // Were this shorter than a sleep, two blocks that wait for each other would oversleep in turn.
  if (!all_wait || now - calm_since_ < 200us) return courtesy::yield_core;
  waiting_warps_ = 0;
  return courtesy::sleep;
}

void spin_watch::note_grid_barrier(block_dealer& dealer) {
  has_samples_ = true;
  dealer.note_spin(standing_, false);
  if (!dealer.wants_report() || std::exchange(report_polls_, polls_to_report) >= polls_to_report) return;
  std::fill_n(places_.begin(), volume(blockDim), "a grid barrier");
  report(dealer);
}

void spin_watch::report(block_dealer& dealer) {
  constexpr unsigned most_blocks = 8;
  const unsigned earlier = dealer.reports++;
  if (earlier > most_blocks) return;
  const std::string start = "lockstep: " + kernel_name(running_job().kernel.name) + ": ";
  std::string text = earlier == most_blocks ? start + "more blocks are waiting\n" : "";
  for (unsigned first = 0, end = 0, lines = 0; first < places_.size() && earlier < most_blocks; first = end) {
    for (end = first + 1; end < places_.size() && places_[end] == places_[first];) ++end;
    if (places_[first] == nullptr || ++lines > most_blocks) continue;
    text += start + "block " + coordinates(blockIdx) + (end - first == 1 ? ", thread " : ", threads ") +
            thread_at(first) + (end - first == 1 ? "" : " to " + thread_at(end - 1)) + ": still waiting" +
            (*places_[first] != '\0' ? " at " : "") + places_[first] + ", as is all other work on the device\n";
  }
  std::fputs(text.c_str(), stderr);
}

}  // namespace lockstep::detail::cpu
