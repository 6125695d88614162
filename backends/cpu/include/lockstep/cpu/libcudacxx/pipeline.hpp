// <cuda/pipeline>. Copies are made at once, so a pipeline only has to keep its producers and consumers in step.
#pragma once

#include <utility>

#include <lockstep/cpu/libcudacxx/barrier.hpp>

namespace lockstep::detail::cpu {

/// How often a stage has been committed and released, over all threads and rounds.
struct pipeline_stage {
  ::cuda::atomic<std::uint64_t> commits;
  ::cuda::atomic<std::uint64_t> releases;
};

struct pipeline_members {
  ::cuda::atomic<unsigned> producers;
  ::cuda::atomic<unsigned> remaining;  ///< The threads that have not quit.
};

}  // namespace lockstep::detail::cpu

namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope, ::std::uint8_t Stages>
struct pipeline_shared_state {
  lockstep::detail::cpu::pipeline_stage stages[Stages];
  lockstep::detail::cpu::pipeline_members members;
};

template <thread_scope Scope>
class pipeline {
 public:
  /// All threads of `group` construct theirs together. In a pipeline with roles, those that do not produce consume.
  template <class Group, ::std::uint8_t Stages>
  pipeline(const Group& group, pipeline_shared_state<Scope, Stages>& state, bool produces, bool has_roles)
      : stages_(state.stages), members_(&state.members), stage_count_(Stages) {
    const auto threads = static_cast<unsigned>(group.size());
    if (group.thread_rank() == 0) {
      for (auto& stage : state.stages) stage.commits = stage.releases = 0;
      members_->producers = 0;
      members_->remaining = threads;
    }
    group.sync();
    if (produces) ++members_->producers;
    group.sync();
    producers_ = members_->producers;
    consumers_ = has_roles ? threads - producers_ : threads;
  }

  pipeline(pipeline&& other) noexcept : pipeline(other) { other.members_ = nullptr; }
  pipeline& operator=(const pipeline&) = delete;
  ~pipeline() { quit(); }

  /// Returns true in the last thread to quit, which then owns the shared state.
  bool quit() {
    auto* const members = ::std::exchange(members_, nullptr);
    return members != nullptr && --members->remaining == 0;
  }

  void producer_acquire() {
    lockstep::detail::cpu::wait_until(Scope, [&] {
      return stages_[head_ % stage_count_].releases.load(memory_order_acquire) >= head_ / stage_count_ * consumers_;
    });
  }
  void producer_commit() { stages_[head_++ % stage_count_].commits.fetch_add(1, memory_order_release); }

  void consumer_wait() {
    lockstep::detail::cpu::wait_until(Scope, [&] { return tail_is_ready(); });
  }
  template <class Duration>
  bool consumer_wait_for(const Duration& limit) {
    return lockstep::detail::cpu::wait_for_time(Scope, limit, [&] { return tail_is_ready(); });
  }
  template <class TimePoint>
  bool consumer_wait_until(const TimePoint& deadline) {
    return lockstep::detail::cpu::wait_until_time(Scope, deadline, [&] { return tail_is_ready(); });
  }
  void consumer_release() { stages_[tail_++ % stage_count_].releases.fetch_add(1, memory_order_release); }

 private:
  pipeline(const pipeline&) = default;

  bool tail_is_ready() const {
    return stages_[tail_ % stage_count_].commits.load(memory_order_acquire) >= (tail_ / stage_count_ + 1) * producers_;
  }

  lockstep::detail::cpu::pipeline_stage* stages_;
  lockstep::detail::cpu::pipeline_members* members_;
  unsigned stage_count_;
  unsigned producers_;
  unsigned consumers_;
  ::std::uint64_t head_ = 0;  ///< The batches that this thread has committed.
  ::std::uint64_t tail_ = 0;  ///< The batches that this thread has released.
};

/// One thread has nobody to wait for.
template <>
class pipeline<thread_scope_thread> {
 public:
  bool quit() { return true; }
  void producer_acquire() {}
  void producer_commit() {}
  void consumer_wait() {}
  template <class Duration>
  bool consumer_wait_for(const Duration& /*limit*/) {
    return true;
  }
  template <class TimePoint>
  bool consumer_wait_until(const TimePoint& /*deadline*/) {
    return true;
  }
  void consumer_release() {}
};

inline pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state) {
  return {group, *state, true, false};
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                              ::std::size_t producers) {
  return {group, *state, group.thread_rank() < producers, true};
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state, pipeline_role role) {
  return {group, *state, role == pipeline_role::producer, true};
}

template <::std::uint8_t Prior>
void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>& /*pipeline*/) {}

template <thread_scope Scope>
void pipeline_producer_commit(pipeline<thread_scope_thread>& /*pipeline*/, barrier<Scope>& /*barrier*/) {}

template <thread_scope Scope>
async_contract_fulfillment memcpy_async(void* to, const void* from, ::std::size_t bytes,
                                        pipeline<Scope>& /*pipeline*/) {
  __builtin_memcpy(to, from, bytes);
  return async_contract_fulfillment::none;
}

template <class Group, thread_scope Scope>
async_contract_fulfillment memcpy_async(const Group& group, void* to, const void* from, ::std::size_t bytes,
                                        pipeline<Scope>& /*pipeline*/) {
  lockstep::detail::cpu::copy_share(group, to, from, bytes);
  return async_contract_fulfillment::none;
}

}  // namespace cuda
