//! The provers.
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use crate::error::check;
use crate::proof::raw_reduction;
use crate::transcript::lend;
use crate::{sys, AssistProblem, Backend, Buffer, DeviceSlice, Ext, Field, Result, Stream, Transcript};
use crate::{ReducedClaim, ReductionProblem, ReductionProof, SumcheckProof};

/// Where `Prover::reduce` writes the stacked evaluations: the multilinear extension of each 2^`log_height` entries of
/// the data, at the first `log_height` challenges. Their number is the area divided by that, and rounded up.
#[derive(Debug)]
pub struct Stacking<'a, F> {
    backend: Backend,
    raw: sys::lockstep_stacking,
    lifetime: PhantomData<&'a mut [Ext<F>]>,
}

impl<'a, F: Field> Stacking<'a, F> {
    pub fn new(log_height: u32, evaluations: &'a mut Buffer<Ext<F>>) -> Self {
        let (backend, len) = (evaluations.as_slice().backend, evaluations.len());
        // SAFETY: the buffer is borrowed for as long.
        unsafe { Self::from_raw_parts(log_height, backend, evaluations.as_mut_ptr(), len) }
    }

    /// Borrows memory that other code owns.
    ///
    /// # Safety
    /// `backend` can write `len` elements at `evaluations`, and nothing else uses them meanwhile.
    pub unsafe fn from_raw_parts(log_height: u32, backend: Backend, evaluations: *mut Ext<F>, len: usize) -> Self {
        let raw = sys::lockstep_stacking { log_height, evaluations: evaluations.cast(), length: len };
        Self { backend, raw, lifetime: PhantomData }
    }
}

/// A stream, and the memory that one proof leaves for the next. Each call waits for its result, and leaves the
/// challenger as SP1 would; after an error, a `Challenger` is as it was.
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

    /// The scratch memory that is enough for `prove_assist` with these heights, on the current device.
    pub fn assist_scratch_bytes<F: Field>(&self, heights: &[u64]) -> Result<usize> {
        self.scratch_bytes::<F>(sys::lockstep_assist_scratch_bytes, heights)
    }

    /// The same for `column_claims` and `reduce`. `prove_reduction` needs the larger of the two.
    pub fn reduction_scratch_bytes<F: Field>(&self, heights: &[u64]) -> Result<usize> {
        self.scratch_bytes::<F>(sys::lockstep_reduction_scratch_bytes, heights)
    }

    /// From now on the scratch memory is the caller's, aligned to 256 bytes. A call that needs more, or runs on another
    /// device, is an error. No bytes end the loan.
    ///
    /// # Safety
    /// During each later call, the current device can write `bytes` at `scratch`, and nothing else uses them.
    pub unsafe fn borrow_scratch(&mut self, scratch: *mut u8, bytes: usize) -> Result<()> {
        self.call(|memory, _| sys::lockstep_workspace_borrow(memory, scratch.cast(), bytes))
    }

    pub fn prove_assist<F: Field>(
        &mut self,
        problem: &AssistProblem<F>,
        challenger: &mut dyn Transcript<F>,
    ) -> Result<SumcheckProof<F>> {
        // SAFETY: each pointer is to what its length says, and a call that succeeds writes the whole proof.
        let proof = unsafe {
            self.prove(challenger, |transcript, proof, memory, stream| {
                sys::lockstep_prove_assist_with(F::ID, &problem.raw(), transcript, proof, memory, stream)
            })?
        };
        Ok(SumcheckProof::from_raw(&proof))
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

    /// The reduction alone, up to where SP1 starts the assist.
    pub fn reduce<F: Field>(
        &mut self,
        problem: &ReductionProblem<F>,
        dense: DeviceSlice<'_, F>,
        challenger: &mut dyn Transcript<F>,
        stacking: Option<Stacking<'_, F>>,
    ) -> Result<ReducedClaim<F>> {
        self.stream.backend.require(dense.backend, "dense")?;
        stacking.iter().try_for_each(|stacking| self.stream.backend.require(stacking.backend, "evaluations"))?;
        let problem = raw_reduction(&problem.heights, &problem.z_row, &problem.column_claims);
        let (data, stacking) = (dense.data.cast(), stacking.as_ref().map_or(null(), |stacking| &stacking.raw));
        // SAFETY: each pointer is to what its length says, and a call that succeeds writes the whole claim.
        let claim = unsafe {
            self.prove(challenger, |transcript, claim, memory, stream| {
                sys::lockstep_reduce(F::ID, &problem, data, dense.len, transcript, stacking, claim, memory, stream)
            })?
        };
        Ok(ReducedClaim::from_raw(&claim))
    }

    /// The reduction and then its assist, up to where SP1 observes `dense_value`.
    pub fn prove_reduction<F: Field>(
        &mut self,
        problem: &ReductionProblem<F>,
        dense: DeviceSlice<'_, F>,
        challenger: &mut dyn Transcript<F>,
    ) -> Result<ReductionProof<F>> {
        self.stream.backend.require(dense.backend, "dense")?;
        let problem = raw_reduction(&problem.heights, &problem.z_row, &problem.column_claims);
        let (data, len) = (dense.data.cast(), dense.len);
        // SAFETY: each pointer is to what its length says, and a call that succeeds writes the whole proof.
        let proof = unsafe {
            self.prove(challenger, |transcript, proof, memory, stream| {
                sys::lockstep_prove_reduction_with(
                    F::ID,
                    &problem,
                    data,
                    len,
                    transcript,
                    null(),
                    proof,
                    memory,
                    stream,
                )
            })?
        };
        Ok(ReductionProof::from_raw(&proof))
    }

    fn scratch_bytes<F: Field>(
        &self,
        query: unsafe extern "C" fn(sys::lockstep_field, *const u64, usize, *mut usize) -> sys::lockstep_status,
        heights: &[u64],
    ) -> Result<usize> {
        let mut bytes = 0;
        // SAFETY: each pointer is to what its length says.
        self.stream.backend.call(|| unsafe { query(F::ID, heights.as_ptr(), heights.len(), &mut bytes) })?;
        Ok(bytes)
    }

    /// # Safety
    /// If `call` succeeds, it has written the whole `Raw`.
    unsafe fn prove<F: Field, Raw>(
        &mut self,
        challenger: &mut dyn Transcript<F>,
        call: impl FnOnce(
            &sys::lockstep_transcript,
            *mut Raw,
            *mut sys::lockstep_workspace,
            sys::lockstep_stream,
        ) -> sys::lockstep_status,
    ) -> Result<Raw> {
        let mut raw = MaybeUninit::uninit();
        lend(challenger, |transcript| self.call(|memory, stream| call(transcript, raw.as_mut_ptr(), memory, stream)))?;
        Ok(raw.assume_init())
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
