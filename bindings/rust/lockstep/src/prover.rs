//! The provers.
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use crate::error::check;
use crate::proof::raw_reduction;
use crate::{sys, AssistProblem, Backend, Challenger, DeviceSlice, Ext, Field, Result, Stream};
use crate::{ReductionProblem, ReductionProof, SumcheckProof};

/// A stream, and the memory that one proof leaves for the next. Each call waits for its result, and leaves the
/// challenger as SP1 would; after an error, as it was.
#[derive(Debug)]
pub struct Prover {
    stream: Stream,
    workspace: *mut sys::lockstep_workspace,
}

// SAFETY: a workspace may be used from any thread, and `&mut self` keeps that to one at a time.
unsafe impl Send for Prover {}

impl Prover {
    pub fn new(backend: Backend) -> Result<Self> {
        Self::on(Stream::new(backend)?)
    }

    pub fn on(stream: Stream) -> Result<Self> {
        let mut workspace = null_mut();
        // SAFETY: the pointer is to a local.
        check(unsafe { sys::lockstep_workspace_create(&mut workspace) })?;
        Ok(Self { stream, workspace })
    }

    pub fn prove_assist<F: Field>(
        &mut self,
        problem: &AssistProblem<F>,
        challenger: &mut Challenger<F>,
    ) -> Result<SumcheckProof<F>> {
        let (state, mut proof) = (&mut challenger.state, MaybeUninit::uninit());
        // SAFETY: each pointer is to what its length says, and a call that succeeds writes the whole proof.
        unsafe {
            self.call(|memory, stream| {
                sys::lockstep_prove_assist(F::ID, &problem.raw(), state, proof.as_mut_ptr(), memory, stream)
            })?;
            Ok(SumcheckProof::from_raw(proof.assume_init_ref()))
        }
    }

    /// Each column's multilinear extension at `z_row`. `dense` holds the columns one after another.
    pub fn column_claims<F: Field>(
        &mut self,
        heights: &[u64],
        z_row: &[Ext<F>],
        dense: DeviceSlice<'_, F>,
    ) -> Result<Vec<Ext<F>>> {
        self.stream.backend.require(dense.backend, "dense")?;
        let problem = raw_reduction(heights, z_row, &[]);
        let mut claims = vec![Ext::default(); heights.len()];
        let written = claims.as_mut_ptr().cast();
        // SAFETY: each pointer is to what its length says, and there is room for a claim for each column.
        self.call(|memory, stream| unsafe {
            sys::lockstep_column_claims(F::ID, &problem, dense.data.cast(), dense.len, written, memory, stream)
        })?;
        Ok(claims)
    }

    /// The reduction and then its assist, up to where SP1 observes `dense_value`.
    pub fn prove_reduction<F: Field>(
        &mut self,
        problem: &ReductionProblem<F>,
        dense: DeviceSlice<'_, F>,
        challenger: &mut Challenger<F>,
    ) -> Result<ReductionProof<F>> {
        self.stream.backend.require(dense.backend, "dense")?;
        let problem = raw_reduction(&problem.heights, &problem.z_row, &problem.column_claims);
        let (data, state, mut proof) = (dense.data.cast(), &mut challenger.state, MaybeUninit::uninit());
        // SAFETY: each pointer is to what its length says, and a call that succeeds writes the whole proof.
        unsafe {
            self.call(|memory, stream| {
                sys::lockstep_prove_reduction(
                    F::ID,
                    &problem,
                    data,
                    dense.len,
                    state,
                    proof.as_mut_ptr(),
                    memory,
                    stream,
                )
            })?;
            Ok(ReductionProof::from_raw(proof.assume_init_ref()))
        }
    }

    fn call(
        &mut self,
        call: impl FnOnce(*mut sys::lockstep_workspace, sys::lockstep_stream) -> sys::lockstep_status,
    ) -> Result<()> {
        self.stream.backend.call(|| call(self.workspace, self.stream.handle))
    }
}

impl Drop for Prover {
    fn drop(&mut self) {
        // SAFETY: `on` made it.
        let _ = unsafe { sys::lockstep_workspace_destroy(self.workspace) };
    }
}
