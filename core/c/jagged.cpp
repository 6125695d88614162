// The C ABI's provers and verifiers.
#include <tuple>

#include <lockstep/jagged/reduction.hpp>

#include "conversions.hpp"

using namespace lockstep;
using namespace lockstep::c;

struct lockstep_workspace {
  jagged::workspace memory;
};

namespace {

static_assert(2 * std::bit_width(jagged::max_area) <= LOCKSTEP_MAX_ROUNDS);
static_assert(std::bit_width(jagged::max_columns - 1) <= LOCKSTEP_MAX_COLUMN_BITS);

template <class F>
jagged::point<F> point_in(lockstep_ext_list z, const char* argument) {
  return copy_in<extension<F>>(z.data, z.length, jagged::max_point_length, argument);
}

std::vector<std::uint64_t> heights_in(const std::uint64_t* heights, std::size_t columns) {
  return copy_in<std::uint64_t>(heights, columns, jagged::max_columns, "heights");
}

std::vector<std::uint64_t> heights_in(const auto& problem) { return heights_in(problem.heights, problem.columns); }

template <class F>
jagged::assist_problem<F> problem_in(const lockstep_assist_problem& problem) {
  return {heights_in(problem), point_in<F>(problem.z_row, "z_row"), point_in<F>(problem.z_col, "z_col"),
          point_in<F>(problem.z_index, "z_index")};
}

template <class F>
jagged::reduction_problem<F> problem_in(const lockstep_reduction_problem& problem) {
  const lockstep_ext_list claims = problem.column_claims;
  return {heights_in(problem), point_in<F>(problem.z_row, "z_row"),
          copy_in<extension<F>>(claims.data, claims.length, jagged::max_columns, "column_claims")};
}

template <class F>
std::span<const F> dense_in(const lockstep_felt* dense, std::size_t length) {
  require_array(dense, length, jagged::max_dense_area, "dense");
  return {reinterpret_cast<const F*>(dense), length};
}

/// A proof's counts are the prover's word, so one that its array cannot hold rejects the proof.
template <class To, class From, std::size_t Room>
std::vector<To> proof_part(const From (&array)[Room], std::size_t count, const char* member) {
  if (count > Room) {
    throw error(errc::rejected, std::string(member) + " is " + std::to_string(count) + ", but a proof has room for " +
                                    std::to_string(Room));
  }
  return copy_in<To>(array, count, Room, member);
}

template <class F>
jagged::sumcheck_proof<F> proof_in(const lockstep_sumcheck_proof& proof) {
  return {std::bit_cast<extension<F>>(proof.claimed_sum),
          proof_part<std::array<extension<F>, 3>>(proof.round_polynomials, proof.rounds, "rounds"),
          proof_part<extension<F>>(proof.point, proof.rounds, "rounds"),
          std::bit_cast<extension<F>>(proof.final_value)};
}

template <class F>
jagged::reduction_proof<F> proof_in(const lockstep_reduction_proof& proof) {
  return {proof_part<extension<F>>(proof.z_col, proof.z_col_length, "z_col_length"), proof_in<F>(proof.reduction),
          std::bit_cast<extension<F>>(proof.dense_value), proof_in<F>(proof.assist)};
}

template <class F>
lockstep_sumcheck_proof proof_out(const jagged::sumcheck_proof<F>& proof) {
  lockstep_sumcheck_proof result{};
  result.rounds = proof.point.size();
  result.claimed_sum = std::bit_cast<lockstep_ext>(proof.claimed_sum);
  copy_out(result.round_polynomials, proof.round_polynomials);
  copy_out(result.point, proof.point);
  result.final_value = std::bit_cast<lockstep_ext>(proof.final_value);
  return result;
}

template <class F>
lockstep_reduction_proof proof_out(const jagged::reduction_proof<F>& proof) {
  lockstep_reduction_proof result{proof.z_col.size(),
                                  {},
                                  proof_out(proof.reduction),
                                  std::bit_cast<lockstep_ext>(proof.dense_value),
                                  proof_out(proof.assist)};
  copy_out(result.z_col, proof.z_col);
  return result;
}

template <class F>
lockstep_reduced_claim proof_out(const jagged::reduced_claim<F>& claim) {
  lockstep_reduced_claim result{claim.z_col.size(),
                                {},
                                proof_out(claim.reduction),
                                std::bit_cast<lockstep_ext>(claim.dense_value),
                                std::bit_cast<lockstep_ext>(claim.jagged_value)};
  copy_out(result.z_col, claim.z_col);
  return result;
}

template <class F>
std::optional<jagged::stacking<F>> stacking_in(const lockstep_stacking* given) {
  if (given == nullptr) return {};
  require_array(given->evaluations, given->length, jagged::max_dense_area, "evaluations");
  return {{given->log_height, {reinterpret_cast<extension<F>*>(given->evaluations), given->length}}};
}

template <class F>
class called_back final : public sumcheck::host_challenger<F> {
 public:
  explicit called_back(const lockstep_transcript& given) : given_(given) {
    if (given.observe == nullptr || given.sample == nullptr) {
      refuse("challenger", "the pointer is null, and there are not two functions in its place");
    }
  }

  void observe(const extension<F>& element) override {
    const auto observed = std::bit_cast<lockstep_ext>(element);
    check("observe", given_.observe(given_.context, &observed));
  }

  extension<F> sample_extension() override {
    lockstep_ext sampled{};
    check("sample", given_.sample(given_.context, &sampled));
    return std::bit_cast<extension<F>>(sampled);
  }

 private:
  static void check(const char* function, int result) {
    if (result != 0) refuse("transcript", std::string(function) + " returned " + std::to_string(result));
  }

  lockstep_transcript given_;
};

template <class F>
void with_transcript(const lockstep_transcript* given, const auto& call) {
  if (required(given, "transcript").duplex != nullptr) return with_challenger<F>(given->duplex, call);
  called_back<F> own(*given);
  call(own);
}

lockstep_transcript only(lockstep_challenger* duplex) { return {duplex, nullptr, nullptr, nullptr}; }

/// The caller's workspace, or else `own`, a temporary that lasts as long as the call.
jagged::workspace& memory_of(lockstep_workspace* given, lockstep_workspace&& own = {}) {
  return (given != nullptr ? *given : own).memory;
}

}  // namespace

lockstep_status lockstep_workspace_create(lockstep_workspace** workspace) {
  return guarded([&] {
    lockstep_workspace*& result = required(workspace, "workspace");
    result = new lockstep_workspace;
  });
}

lockstep_status lockstep_workspace_destroy(lockstep_workspace* workspace) {
  delete workspace;
  return LOCKSTEP_SUCCESS;
}

lockstep_status lockstep_workspace_borrow(lockstep_workspace* workspace, void* scratch, size_t bytes) {
  return guarded([&] {
    require_array(scratch, bytes, PTRDIFF_MAX, "scratch");
    required(workspace, "workspace").memory.borrow({static_cast<std::byte*>(scratch), bytes});
  });
}

lockstep_status lockstep_assist_scratch_bytes(lockstep_field field, const uint64_t* heights, size_t columns,
                                              size_t* bytes) {
  return with_field(field, [&]<class F>(F) {
    required(bytes, "bytes") = jagged::assist_scratch_bytes<F>(heights_in(heights, columns));
  });
}

lockstep_status lockstep_reduction_scratch_bytes(lockstep_field field, const uint64_t* heights, size_t columns,
                                                 size_t* bytes) {
  return with_field(field, [&]<class F>(F) {
    required(bytes, "bytes") = jagged::reduction_scratch_bytes<F>(heights_in(heights, columns));
  });
}

lockstep_status lockstep_prove_assist_with(lockstep_field field, const lockstep_assist_problem* problem,
                                           const lockstep_transcript* transcript, lockstep_sumcheck_proof* proof,
                                           lockstep_workspace* workspace, lockstep_stream stream) {
  return with_field(field, [&]<class F>(F) {
    lockstep_sumcheck_proof& result = required(proof, "proof");
    const auto input = problem_in<F>(required(problem, "problem"));
    with_transcript<F>(transcript, [&](jagged::challenger_ref<F> challenger) {
      result = proof_out(jagged::prove_assist(input, challenger, memory_of(workspace), view_of(stream)));
    });
  });
}

lockstep_status lockstep_verify_assist_with(lockstep_field field, const lockstep_assist_problem* problem,
                                            const lockstep_transcript* transcript,
                                            const lockstep_sumcheck_proof* proof) {
  return with_field(field, [&]<class F>(F) {
    const auto input = problem_in<F>(required(problem, "problem"));
    with_transcript<F>(transcript, [&](jagged::challenger_ref<F> challenger) {
      jagged::verify_assist(input, proof_in<F>(required(proof, "proof")), challenger);
    });
  });
}

lockstep_status lockstep_column_claims(lockstep_field field, const lockstep_reduction_problem* problem,
                                       const lockstep_felt* dense, size_t dense_length, lockstep_ext* claims,
                                       lockstep_workspace* workspace, lockstep_stream stream) {
  return with_field(field, [&]<class F>(F) {
    const lockstep_reduction_problem& input = required(problem, "problem");
    required(claims, "claims");
    copy_out(claims, jagged::column_claims(heights_in(input), point_in<F>(input.z_row, "z_row"),
                                           dense_in<F>(dense, dense_length), memory_of(workspace), view_of(stream)));
  });
}

lockstep_status lockstep_prove_reduction_with(lockstep_field field, const lockstep_reduction_problem* problem,
                                              const lockstep_felt* dense, size_t dense_length,
                                              const lockstep_transcript* transcript, const lockstep_stacking* stacking,
                                              lockstep_reduction_proof* proof, lockstep_workspace* workspace,
                                              lockstep_stream stream) {
  return with_field(field, [&]<class F>(F) {
    lockstep_reduction_proof& result = required(proof, "proof");
    const auto input = problem_in<F>(required(problem, "problem"));
    with_transcript<F>(transcript, [&](jagged::challenger_ref<F> challenger) {
      result = proof_out(jagged::prove_reduction(input, dense_in<F>(dense, dense_length), challenger,
                                                 memory_of(workspace), view_of(stream), stacking_in<F>(stacking)));
    });
  });
}

lockstep_status lockstep_verify_reduction_with(lockstep_field field, const lockstep_reduction_problem* problem,
                                               const lockstep_transcript* transcript,
                                               const lockstep_reduction_proof* proof) {
  return with_field(field, [&]<class F>(F) {
    const auto input = problem_in<F>(required(problem, "problem"));
    with_transcript<F>(transcript, [&](jagged::challenger_ref<F> challenger) {
      std::ignore = jagged::verify_reduction(input, proof_in<F>(required(proof, "proof")), challenger);
    });
  });
}

lockstep_status lockstep_reduce(lockstep_field field, const lockstep_reduction_problem* problem,
                                const lockstep_felt* dense, size_t dense_length, const lockstep_transcript* transcript,
                                const lockstep_stacking* stacking, lockstep_reduced_claim* claim,
                                lockstep_workspace* workspace, lockstep_stream stream) {
  return with_field(field, [&]<class F>(F) {
    lockstep_reduced_claim& result = required(claim, "claim");
    const auto input = problem_in<F>(required(problem, "problem"));
    with_transcript<F>(transcript, [&](jagged::challenger_ref<F> challenger) {
      result = proof_out(jagged::reduce(input, dense_in<F>(dense, dense_length), challenger, memory_of(workspace),
                                        view_of(stream), stacking_in<F>(stacking)));
    });
  });
}

lockstep_status lockstep_prove_assist(lockstep_field field, const lockstep_assist_problem* problem,
                                      lockstep_challenger* challenger, lockstep_sumcheck_proof* proof,
                                      lockstep_workspace* workspace, lockstep_stream stream) {
  const lockstep_transcript transcript = only(challenger);
  return lockstep_prove_assist_with(field, problem, &transcript, proof, workspace, stream);
}

lockstep_status lockstep_verify_assist(lockstep_field field, const lockstep_assist_problem* problem,
                                       lockstep_challenger* challenger, const lockstep_sumcheck_proof* proof) {
  const lockstep_transcript transcript = only(challenger);
  return lockstep_verify_assist_with(field, problem, &transcript, proof);
}

lockstep_status lockstep_prove_reduction(lockstep_field field, const lockstep_reduction_problem* problem,
                                         const lockstep_felt* dense, size_t dense_length,
                                         lockstep_challenger* challenger, lockstep_reduction_proof* proof,
                                         lockstep_workspace* workspace, lockstep_stream stream) {
  const lockstep_transcript transcript = only(challenger);
  return lockstep_prove_reduction_with(field, problem, dense, dense_length, &transcript, nullptr, proof, workspace,
                                       stream);
}

lockstep_status lockstep_verify_reduction(lockstep_field field, const lockstep_reduction_problem* problem,
                                          lockstep_challenger* challenger, const lockstep_reduction_proof* proof) {
  const lockstep_transcript transcript = only(challenger);
  return lockstep_verify_reduction_with(field, problem, &transcript, proof);
}
