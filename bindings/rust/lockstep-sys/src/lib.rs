//! Lockstep's C ABI, name for name. `<lockstep/lockstep.h>` has the contracts; the `lockstep` crate is the safe way in.
#![allow(non_camel_case_types)]

use std::os::raw::{c_char, c_int, c_void};

/// Equal to a constant if the two pointers are.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct lockstep_status {
    pub message: *const c_char,
}

pub type lockstep_backend = u32;
pub const LOCKSTEP_BACKEND_AUTO: lockstep_backend = 0;
pub const LOCKSTEP_BACKEND_CUDA: lockstep_backend = 1;
pub const LOCKSTEP_BACKEND_CPU: lockstep_backend = 2;

pub type lockstep_field = u32;
pub const LOCKSTEP_KOALA_BEAR: lockstep_field = 0;
pub const LOCKSTEP_BABY_BEAR: lockstep_field = 1;

pub const LOCKSTEP_MAX_ROUNDS: usize = 128;
pub const LOCKSTEP_MAX_COLUMN_BITS: usize = 32;

pub type lockstep_stream = *mut c_void;
pub type lockstep_felt = u32;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct lockstep_ext {
    pub c: [lockstep_felt; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_ext_list {
    pub data: *const lockstep_ext,
    pub length: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct lockstep_challenger {
    pub sponge: [lockstep_felt; 16],
    pub filled: u32,
    pub left: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_machine {
    pub inputs: u32,
    pub states: u32,
    pub initial: u32,
    pub accepting: u64,
    pub transitions: *const u8,
    pub transitions_length: usize,
}

#[repr(C)]
pub struct lockstep_workspace {
    _opaque: [u8; 0],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_sumcheck_proof {
    pub rounds: usize,
    pub claimed_sum: lockstep_ext,
    pub round_polynomials: [[lockstep_ext; 3]; LOCKSTEP_MAX_ROUNDS],
    pub point: [lockstep_ext; LOCKSTEP_MAX_ROUNDS],
    pub final_value: lockstep_ext,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_assist_problem {
    pub heights: *const u64,
    pub columns: usize,
    pub z_row: lockstep_ext_list,
    pub z_col: lockstep_ext_list,
    pub z_index: lockstep_ext_list,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_reduction_problem {
    pub heights: *const u64,
    pub columns: usize,
    pub z_row: lockstep_ext_list,
    pub column_claims: lockstep_ext_list,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_reduction_proof {
    pub z_col_length: usize,
    pub z_col: [lockstep_ext; LOCKSTEP_MAX_COLUMN_BITS],
    pub reduction: lockstep_sumcheck_proof,
    pub dense_value: lockstep_ext,
    pub assist: lockstep_sumcheck_proof,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_transcript {
    pub duplex: *mut lockstep_challenger,
    pub context: *mut c_void,
    pub observe: Option<unsafe extern "C" fn(context: *mut c_void, element: *const lockstep_ext) -> c_int>,
    pub sample: Option<unsafe extern "C" fn(context: *mut c_void, element: *mut lockstep_ext) -> c_int>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_stacking {
    pub log_height: u32,
    pub evaluations: *mut lockstep_ext,
    pub length: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_reduced_claim {
    pub z_col_length: usize,
    pub z_col: [lockstep_ext; LOCKSTEP_MAX_COLUMN_BITS],
    pub reduction: lockstep_sumcheck_proof,
    pub dense_value: lockstep_ext,
    pub jagged_value: lockstep_ext,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_dim3 {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct lockstep_duplex_challenger {
    pub sponge_state: *mut lockstep_felt,
    pub input_buffer: *mut lockstep_felt,
    pub buffer_sizes: *mut usize,
    pub output_buffer: *mut lockstep_felt,
}

extern "C" {
    pub static LOCKSTEP_SUCCESS: lockstep_status;
    pub static LOCKSTEP_OUT_OF_MEMORY: lockstep_status;
    pub static LOCKSTEP_NOT_READY: lockstep_status;
    pub static LOCKSTEP_BAD_INPUT: lockstep_status;
    pub static LOCKSTEP_REJECTED: lockstep_status;
    pub static LOCKSTEP_UNAVAILABLE: lockstep_status;

    pub fn lockstep_last_error() -> *const c_char;
    pub fn lockstep_version() -> *const c_char;

    pub fn lockstep_set_backend(backend: lockstep_backend) -> lockstep_status;
    pub fn lockstep_get_backend(backend: *mut lockstep_backend) -> lockstep_status;

    pub fn lockstep_stream_create(stream: *mut lockstep_stream) -> lockstep_status;
    pub fn lockstep_stream_destroy(stream: lockstep_stream) -> lockstep_status;
    pub fn lockstep_stream_synchronize(stream: lockstep_stream) -> lockstep_status;
    pub fn lockstep_stream_query(stream: lockstep_stream) -> lockstep_status;

    pub fn lockstep_malloc(memory: *mut *mut c_void, bytes: usize) -> lockstep_status;
    pub fn lockstep_free(memory: *mut c_void) -> lockstep_status;
    pub fn lockstep_copy(
        to: *mut c_void,
        from: *const c_void,
        bytes: usize,
        stream: lockstep_stream,
    ) -> lockstep_status;

    pub fn lockstep_from_canonical(
        field: lockstep_field,
        to: *mut lockstep_felt,
        from: *const u32,
        count: usize,
    ) -> lockstep_status;
    pub fn lockstep_to_canonical(
        field: lockstep_field,
        to: *mut u32,
        from: *const lockstep_felt,
        count: usize,
    ) -> lockstep_status;
    pub fn lockstep_observe(
        field: lockstep_field,
        challenger: *mut lockstep_challenger,
        elements: *const lockstep_felt,
        count: usize,
    ) -> lockstep_status;
    pub fn lockstep_sample(
        field: lockstep_field,
        challenger: *mut lockstep_challenger,
        elements: *mut lockstep_felt,
        count: usize,
    ) -> lockstep_status;

    pub fn lockstep_jagged_machine() -> *const lockstep_machine;
    pub fn lockstep_evaluate_machine(
        field: lockstep_field,
        machine: *const lockstep_machine,
        coordinates: *const lockstep_ext,
        coordinates_length: usize,
        count: usize,
        layers: u32,
        values: *mut lockstep_ext,
        stream: lockstep_stream,
    ) -> lockstep_status;

    pub fn lockstep_workspace_create(workspace: *mut *mut lockstep_workspace) -> lockstep_status;
    pub fn lockstep_workspace_destroy(workspace: *mut lockstep_workspace) -> lockstep_status;

    pub fn lockstep_prove_assist(
        field: lockstep_field,
        problem: *const lockstep_assist_problem,
        challenger: *mut lockstep_challenger,
        proof: *mut lockstep_sumcheck_proof,
        workspace: *mut lockstep_workspace,
        stream: lockstep_stream,
    ) -> lockstep_status;
    pub fn lockstep_verify_assist(
        field: lockstep_field,
        problem: *const lockstep_assist_problem,
        challenger: *mut lockstep_challenger,
        proof: *const lockstep_sumcheck_proof,
    ) -> lockstep_status;
    pub fn lockstep_column_claims(
        field: lockstep_field,
        problem: *const lockstep_reduction_problem,
        dense: *const lockstep_felt,
        dense_length: usize,
        claims: *mut lockstep_ext,
        workspace: *mut lockstep_workspace,
        stream: lockstep_stream,
    ) -> lockstep_status;
    pub fn lockstep_prove_reduction(
        field: lockstep_field,
        problem: *const lockstep_reduction_problem,
        dense: *const lockstep_felt,
        dense_length: usize,
        challenger: *mut lockstep_challenger,
        proof: *mut lockstep_reduction_proof,
        workspace: *mut lockstep_workspace,
        stream: lockstep_stream,
    ) -> lockstep_status;
    pub fn lockstep_verify_reduction(
        field: lockstep_field,
        problem: *const lockstep_reduction_problem,
        challenger: *mut lockstep_challenger,
        proof: *const lockstep_reduction_proof,
    ) -> lockstep_status;

    pub fn lockstep_workspace_borrow(
        workspace: *mut lockstep_workspace,
        scratch: *mut c_void,
        bytes: usize,
    ) -> lockstep_status;
    pub fn lockstep_assist_scratch_bytes(
        field: lockstep_field,
        heights: *const u64,
        columns: usize,
        bytes: *mut usize,
    ) -> lockstep_status;
    pub fn lockstep_reduction_scratch_bytes(
        field: lockstep_field,
        heights: *const u64,
        columns: usize,
        bytes: *mut usize,
    ) -> lockstep_status;
    pub fn lockstep_reduce(
        field: lockstep_field,
        problem: *const lockstep_reduction_problem,
        dense: *const lockstep_felt,
        dense_length: usize,
        transcript: *const lockstep_transcript,
        stacking: *const lockstep_stacking,
        claim: *mut lockstep_reduced_claim,
        workspace: *mut lockstep_workspace,
        stream: lockstep_stream,
    ) -> lockstep_status;
    pub fn lockstep_prove_reduction_with(
        field: lockstep_field,
        problem: *const lockstep_reduction_problem,
        dense: *const lockstep_felt,
        dense_length: usize,
        transcript: *const lockstep_transcript,
        stacking: *const lockstep_stacking,
        proof: *mut lockstep_reduction_proof,
        workspace: *mut lockstep_workspace,
        stream: lockstep_stream,
    ) -> lockstep_status;
    pub fn lockstep_verify_reduction_with(
        field: lockstep_field,
        problem: *const lockstep_reduction_problem,
        transcript: *const lockstep_transcript,
        proof: *const lockstep_reduction_proof,
    ) -> lockstep_status;
    pub fn lockstep_prove_assist_with(
        field: lockstep_field,
        problem: *const lockstep_assist_problem,
        transcript: *const lockstep_transcript,
        proof: *mut lockstep_sumcheck_proof,
        workspace: *mut lockstep_workspace,
        stream: lockstep_stream,
    ) -> lockstep_status;
    pub fn lockstep_verify_assist_with(
        field: lockstep_field,
        problem: *const lockstep_assist_problem,
        transcript: *const lockstep_transcript,
        proof: *const lockstep_sumcheck_proof,
    ) -> lockstep_status;

    pub fn lockstep_launch(
        kernel: *mut c_void,
        grid: lockstep_dim3,
        block: lockstep_dim3,
        arguments: *mut *mut c_void,
        shared_bytes: usize,
        stream: lockstep_stream,
    ) -> lockstep_status;
    pub fn lockstep_transition_kernel() -> *mut c_void;
    pub fn lockstep_branching_program_kernel() -> *mut c_void;
    pub fn lockstep_interpolate_and_observe_kernel() -> *mut c_void;
    pub fn lockstep_fix_last_variable_kernel() -> *mut c_void;
}

// The sizes that the C ABI was released with.
const _: () = {
    use std::mem::size_of;
    assert!(size_of::<lockstep_challenger>() == 72 && size_of::<lockstep_duplex_challenger>() == 32);
    assert!(size_of::<lockstep_machine>() == 40);
    assert!(size_of::<lockstep_assist_problem>() == 64 && size_of::<lockstep_sumcheck_proof>() == 8232);
    assert!(size_of::<lockstep_reduction_problem>() == 48 && size_of::<lockstep_reduction_proof>() == 17000);
};
