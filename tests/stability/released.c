/* The C ABI as it was released. This stops compiling if the header changes any of it. Add to it; never edit it. */
#include <lockstep/cudify/sp1_status.h>
#include <lockstep/lockstep.h>

#define HOLDS(name, condition) typedef char holds_##name[(condition) ? 1 : -1]
#define SIZE(type, bytes) HOLDS(size_of_##type, sizeof(lockstep_##type) == (bytes))
#define AT(type, member, offset) HOLDS(place_of_##type##_##member, offsetof(lockstep_##type, member) == (offset))
#define VALUE(name, value) HOLDS(value_of_##name, LOCKSTEP_##name == (value))

/* ---- LOCKSTEP_1 ---- */

VALUE(BACKEND_AUTO, 0);
VALUE(BACKEND_CUDA, 1);
VALUE(BACKEND_CPU, 2);
VALUE(KOALA_BEAR, 0);
VALUE(BABY_BEAR, 1);
VALUE(MAX_ROUNDS, 128);
VALUE(MAX_COLUMN_BITS, 32);

SIZE(status, 8);
AT(status, message, 0);
SIZE(ext, 16);
AT(ext, c, 0);
SIZE(ext_list, 16);
AT(ext_list, data, 0);
AT(ext_list, length, 8);
SIZE(challenger, 72);
AT(challenger, sponge, 0);
AT(challenger, filled, 64);
AT(challenger, left, 68);
SIZE(machine, 40);
AT(machine, inputs, 0);
AT(machine, states, 4);
AT(machine, initial, 8);
AT(machine, accepting, 16);
AT(machine, transitions, 24);
AT(machine, transitions_length, 32);
SIZE(sumcheck_proof, 8232);
AT(sumcheck_proof, rounds, 0);
AT(sumcheck_proof, claimed_sum, 8);
AT(sumcheck_proof, round_polynomials, 24);
AT(sumcheck_proof, point, 6168);
AT(sumcheck_proof, final_value, 8216);
SIZE(assist_problem, 64);
AT(assist_problem, heights, 0);
AT(assist_problem, columns, 8);
AT(assist_problem, z_row, 16);
AT(assist_problem, z_col, 32);
AT(assist_problem, z_index, 48);
SIZE(reduction_problem, 48);
AT(reduction_problem, heights, 0);
AT(reduction_problem, columns, 8);
AT(reduction_problem, z_row, 16);
AT(reduction_problem, column_claims, 32);
SIZE(reduction_proof, 17000);
AT(reduction_proof, z_col_length, 0);
AT(reduction_proof, z_col, 8);
AT(reduction_proof, reduction, 520);
AT(reduction_proof, dense_value, 8752);
AT(reduction_proof, assist, 8768);
SIZE(dim3, 12);
AT(dim3, x, 0);
AT(dim3, y, 4);
AT(dim3, z, 8);
SIZE(duplex_challenger, 32);
AT(duplex_challenger, sponge_state, 0);
AT(duplex_challenger, input_buffer, 8);
AT(duplex_challenger, buffer_sizes, 16);
AT(duplex_challenger, output_buffer, 24);

extern const lockstep_status LOCKSTEP_SUCCESS, LOCKSTEP_OUT_OF_MEMORY, LOCKSTEP_NOT_READY;
extern const lockstep_status LOCKSTEP_BAD_INPUT, LOCKSTEP_REJECTED, LOCKSTEP_UNAVAILABLE;
extern const lockstep_status CUDA_SUCCESS_CSL, CUDA_OUT_OF_MEMORY, CUDA_ERROR_NOT_READY_SLOP;

const char* lockstep_last_error(void);
const char* lockstep_version(void);
lockstep_status lockstep_set_backend(uint32_t);
lockstep_status lockstep_get_backend(uint32_t*);
lockstep_status lockstep_stream_create(void**);
lockstep_status lockstep_stream_destroy(void*);
lockstep_status lockstep_stream_synchronize(void*);
lockstep_status lockstep_stream_query(void*);
lockstep_status lockstep_malloc(void**, size_t);
lockstep_status lockstep_free(void*);
lockstep_status lockstep_copy(void*, const void*, size_t, void*);
lockstep_status lockstep_from_canonical(uint32_t, uint32_t*, const uint32_t*, size_t);
lockstep_status lockstep_to_canonical(uint32_t, uint32_t*, const uint32_t*, size_t);
lockstep_status lockstep_observe(uint32_t, lockstep_challenger*, const uint32_t*, size_t);
lockstep_status lockstep_sample(uint32_t, lockstep_challenger*, uint32_t*, size_t);
const lockstep_machine* lockstep_jagged_machine(void);
lockstep_status lockstep_evaluate_machine(uint32_t, const lockstep_machine*, const lockstep_ext*, size_t, size_t,
                                          uint32_t, lockstep_ext*, void*);
lockstep_status lockstep_workspace_create(lockstep_workspace**);
lockstep_status lockstep_workspace_destroy(lockstep_workspace*);
lockstep_status lockstep_prove_assist(uint32_t, const lockstep_assist_problem*, lockstep_challenger*,
                                      lockstep_sumcheck_proof*, lockstep_workspace*, void*);
lockstep_status lockstep_verify_assist(uint32_t, const lockstep_assist_problem*, lockstep_challenger*,
                                       const lockstep_sumcheck_proof*);
lockstep_status lockstep_column_claims(uint32_t, const lockstep_reduction_problem*, const uint32_t*, size_t,
                                       lockstep_ext*, lockstep_workspace*, void*);
lockstep_status lockstep_prove_reduction(uint32_t, const lockstep_reduction_problem*, const uint32_t*, size_t,
                                         lockstep_challenger*, lockstep_reduction_proof*, lockstep_workspace*, void*);
lockstep_status lockstep_verify_reduction(uint32_t, const lockstep_reduction_problem*, lockstep_challenger*,
                                          const lockstep_reduction_proof*);
lockstep_status lockstep_launch(void*, lockstep_dim3, lockstep_dim3, void**, size_t, void*);
void* lockstep_transition_kernel(void);
void* lockstep_branching_program_kernel(void);
void* lockstep_interpolate_and_observe_kernel(void);
void* lockstep_fix_last_variable_kernel(void);

/* ---- LOCKSTEP_2 ---- */

SIZE(transcript, 32);
AT(transcript, duplex, 0);
AT(transcript, context, 8);
AT(transcript, observe, 16);
AT(transcript, sample, 24);
SIZE(stacking, 24);
AT(stacking, log_height, 0);
AT(stacking, evaluations, 8);
AT(stacking, length, 16);
SIZE(reduced_claim, 8784);
AT(reduced_claim, z_col_length, 0);
AT(reduced_claim, z_col, 8);
AT(reduced_claim, reduction, 520);
AT(reduced_claim, dense_value, 8752);
AT(reduced_claim, jagged_value, 8768);

lockstep_status lockstep_workspace_borrow(lockstep_workspace*, void*, size_t);
lockstep_status lockstep_assist_scratch_bytes(uint32_t, const uint64_t*, size_t, size_t*);
lockstep_status lockstep_reduction_scratch_bytes(uint32_t, const uint64_t*, size_t, size_t*);
lockstep_status lockstep_reduce(uint32_t, const lockstep_reduction_problem*, const uint32_t*, size_t,
                                const lockstep_transcript*, const lockstep_stacking*, lockstep_reduced_claim*,
                                lockstep_workspace*, void*);
lockstep_status lockstep_prove_reduction_with(uint32_t, const lockstep_reduction_problem*, const uint32_t*, size_t,
                                              const lockstep_transcript*, const lockstep_stacking*,
                                              lockstep_reduction_proof*, lockstep_workspace*, void*);
lockstep_status lockstep_verify_reduction_with(uint32_t, const lockstep_reduction_problem*, const lockstep_transcript*,
                                               const lockstep_reduction_proof*);
lockstep_status lockstep_prove_assist_with(uint32_t, const lockstep_assist_problem*, const lockstep_transcript*,
                                           lockstep_sumcheck_proof*, lockstep_workspace*, void*);
lockstep_status lockstep_verify_assist_with(uint32_t, const lockstep_assist_problem*, const lockstep_transcript*,
                                            const lockstep_sumcheck_proof*);
