// Lays out the memory of a machine's sum or table, and runs their kernels.
#include <lockstep/machine/input_table.hpp>

#include "../sumcheck/round_driver.hpp"
#include "input_table_kernels.hpp"
#include "sum_kernel.hpp"

namespace lockstep::machine::detail {
namespace {

template <class F>
fixed_points<F> points_of(const sum_problem<F>& problem) {
  fixed_points<F> points;
  for (const auto& input : problem.inputs) points.push_back(std::get_if<sumcheck::point<F>>(&input));
  return points;
}

template <class F>
class sum_prover {
 public:
  explicit sum_prover(const sum_call<F>& call) : call_(call), problem_(call.problem) {
    const launch_config config = shaped<sum_rounds<F>>(call.shape, terms_, call.stream);
    for (unsigned step = 0; step < moves_.steps(); ++step) {
      stages_.push_back(driver_.stage(step * problem_.bits, (step + 1) * problem_.bits, config));
    }
  }

  [[nodiscard]] std::size_t bytes() const { return memory_.device_bytes(); }

  sumcheck::sumcheck_proof<F> prove(sumcheck::challenger_ref<F> transcript, sumcheck::workspace& memory) {
    memory_.reserve(memory);
    moves_.write(memory_);
    std::ranges::copy(problem_.weights, memory_.host(weights_));
    std::uint64_t* words = memory_.host(words_);
    for (const auto& input : problem_.inputs) {
      if (const word_list* list = std::get_if<word_list>(&input)) words = std::ranges::copy(*list, words).out;
    }
    driver_.start(transcript);
    for (unsigned step = 0; step < moves_.steps(); ++step) {
      const sum_job<F> job{moves_.weigh(memory_, step, driver_.challenges(), problem_.bits, call_.shape, call_.stream),
                           memory_.device(words_),
                           moves_.steps() - step,
                           terms_,
                           memory_.device(weights_),
                           memory_.device(scratch_),
                           slot_stride_};
      driver_.template run<sum_rounds<F>>(stages_[step], job, transcript);
    }
    return driver_.finish(transcript);
  }

 private:
  const sum_call<F>& call_;
  const sum_problem<F>& problem_;
  unsigned terms_ = static_cast<unsigned>(problem_.weights.size());
  unsigned swept_ = std::min(problem_.bits, problem_.layers);
  /// Aligned, and no power of two, which would crowd one cache set.
  std::size_t slot_stride_ = (terms_ + 7) / 16 * 16 + 8;
  staging memory_{call_.stream};
  staged_moves<F> moves_{memory_, call_.machine, points_of(problem_), swept_, problem_.layers};
  sumcheck::detail::round_driver<F> driver_{memory_, moves_.steps() * problem_.bits, true};
  std::vector<sumcheck::detail::round_stage> stages_;
  staging::array<std::uint64_t> words_ = memory_.mirror<std::uint64_t>(std::size_t{moves_.steps()} * terms_);
  staging::array<extension<F>> weights_ = memory_.mirror<extension<F>>(terms_);
  staging::array<extension<F>> scratch_ = memory_.scratch<extension<F>>(
      (sum_job<F>::value_slots + (sum_job<F>::prefix_slots + swept_) * call_.machine.states()) * slot_stride_);
};

template <class F>
void fill(const table_machine& machine, const table_problem<F>& problem, extension<F>* values,
          sumcheck::workspace& workspace, stream_view stream) {
  fixed_points<F> points;
  for (const auto& input : problem.inputs) points.push_back(input ? &*input : nullptr);
  // A pack of words has one high half. If the table is shorter than a pack, the spare places are read too.
  const unsigned low_bits = std::min(problem.bits, std::max(5U, (problem.bits + 1) / 2));
  const std::size_t halves = (std::size_t{1} << low_bits) + (std::size_t{1} << (problem.bits - low_bits));
  const std::size_t stride = lockstep::detail::planes<F>::stride_for(2 * machine.states() * halves + pack_width);

  staging memory(stream);
  const staged_moves<F> moves(memory, machine, std::move(points), problem.bits, problem.layers);
  const auto weights = memory.scratch<std::uint32_t>(4 * stride);
  memory.reserve(workspace);
  moves.write(memory);
  memory.upload();

  const table_job<F> job{
      moves.weigh(memory, 0, nullptr, 0, {}, stream), low_bits, {memory.device(weights), stride}, values};
  launch<sweep_halves<F>>(resident<sweep_halves<F>>(halves).on(stream), job);
  launch<join_halves<F>>(resident<join_halves<F>>(packs_for(std::size_t{1} << problem.bits)).on(stream), job);
  memory.wait();
}

}  // namespace

sumcheck::sumcheck_proof<koala_bear> run_sum(const sum_call<koala_bear>& call,
                                             sumcheck::challenger_ref<koala_bear> transcript,
                                             sumcheck::workspace& memory) {
  return sum_prover<koala_bear>(call).prove(transcript, memory);
}

sumcheck::sumcheck_proof<baby_bear> run_sum(const sum_call<baby_bear>& call,
                                            sumcheck::challenger_ref<baby_bear> transcript,
                                            sumcheck::workspace& memory) {
  return sum_prover<baby_bear>(call).prove(transcript, memory);
}

std::size_t sum_bytes(const sum_call<koala_bear>& call) { return sum_prover<koala_bear>(call).bytes(); }
std::size_t sum_bytes(const sum_call<baby_bear>& call) { return sum_prover<baby_bear>(call).bytes(); }

void fill_table(const table_machine& machine, const table_problem<koala_bear>& problem, extension<koala_bear>* values,
                sumcheck::workspace& memory, stream_view stream) {
  fill(machine, problem, values, memory, stream);
}

void fill_table(const table_machine& machine, const table_problem<baby_bear>& problem, extension<baby_bear>* values,
                sumcheck::workspace& memory, stream_view stream) {
  fill(machine, problem, values, memory, stream);
}

}  // namespace lockstep::machine::detail
