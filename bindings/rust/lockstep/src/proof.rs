//! Problems, their proofs, and the verifiers, which run on the host. A point lists its most significant variable first.
use std::array::from_fn;

use crate::error::check;
use crate::field::list;
use crate::transcript::lend;
use crate::{sys, Error, ErrorKind, Ext, Field, Result, Transcript};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssistProblem<F> {
    /// One for each column, padding columns included.
    pub heights: Vec<u64>,
    pub z_row: Vec<Ext<F>>,
    /// Long enough to number the columns.
    pub z_col: Vec<Ext<F>>,
    pub z_index: Vec<Ext<F>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReductionProblem<F> {
    /// Each at most 2^`z_row.len()`. Their sum is from 2 to 2^29.
    pub heights: Vec<u64>,
    pub z_row: Vec<Ext<F>>,
    /// Each column's multilinear extension at `z_row`. The transcript must already depend on them.
    pub column_claims: Vec<Ext<F>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SumcheckProof<F> {
    pub claimed_sum: Ext<F>,
    /// For each round, the coefficients of 1, T and T^2.
    pub round_polynomials: Vec<[Ext<F>; 3]>,
    /// The challenges, the last round's first.
    pub point: Vec<Ext<F>>,
    pub final_value: Ext<F>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReductionProof<F> {
    pub z_col: Vec<Ext<F>>,
    pub reduction: SumcheckProof<F>,
    /// The data's multilinear extension at `reduction.point`.
    pub dense_value: Ext<F>,
    pub assist: SumcheckProof<F>,
}

/// The reduction without its assist, whose `z_index` is `reduction.point`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReducedClaim<F> {
    pub z_col: Vec<Ext<F>>,
    pub reduction: SumcheckProof<F>,
    pub dense_value: Ext<F>,
    /// The other factor of `reduction.final_value`: the sum that the assist proves.
    pub jagged_value: Ext<F>,
}

impl<F: Field> AssistProblem<F> {
    /// It points into `self`.
    pub(crate) fn raw(&self) -> sys::lockstep_assist_problem {
        sys::lockstep_assist_problem {
            heights: self.heights.as_ptr(),
            columns: self.heights.len(),
            z_row: list(&self.z_row),
            z_col: list(&self.z_col),
            z_index: list(&self.z_index),
        }
    }
}

/// It points into the arguments.
pub(crate) fn raw_reduction<F: Field>(
    heights: &[u64],
    z_row: &[Ext<F>],
    claims: &[Ext<F>],
) -> sys::lockstep_reduction_problem {
    sys::lockstep_reduction_problem {
        heights: heights.as_ptr(),
        columns: heights.len(),
        z_row: list(z_row),
        column_claims: list(claims),
    }
}

/// The first `N` of `values`, and zeros after them. The library rejects a proof whose count is above `N`.
fn padded<T: Copy + Default, Raw, const N: usize>(values: &[T], raw: impl Fn(T) -> Raw) -> [Raw; N] {
    from_fn(|i| raw(values.get(i).copied().unwrap_or_default()))
}

fn elements<F: Field>(raw: &[sys::lockstep_ext]) -> Vec<Ext<F>> {
    raw.iter().copied().map(Ext::from_raw).collect()
}

impl<F: Field> SumcheckProof<F> {
    pub(crate) fn from_raw(raw: &sys::lockstep_sumcheck_proof) -> Self {
        Self {
            claimed_sum: Ext::from_raw(raw.claimed_sum),
            round_polynomials: raw.round_polynomials[..raw.rounds].iter().map(|g| g.map(Ext::from_raw)).collect(),
            point: elements(&raw.point[..raw.rounds]),
            final_value: Ext::from_raw(raw.final_value),
        }
    }

    fn raw(&self) -> Result<sys::lockstep_sumcheck_proof> {
        let (rounds, coordinates) = (self.round_polynomials.len(), self.point.len());
        if rounds != coordinates {
            let cause = format!("there are {rounds} round polynomials, and the point has {coordinates} coordinates");
            return Err(Error::new(ErrorKind::Rejected, cause));
        }
        Ok(sys::lockstep_sumcheck_proof {
            rounds,
            claimed_sum: self.claimed_sum.raw(),
            round_polynomials: padded(&self.round_polynomials, |g| g.map(Ext::raw)),
            point: padded(&self.point, Ext::raw),
            final_value: self.final_value.raw(),
        })
    }
}

impl<F: Field> ReductionProof<F> {
    pub(crate) fn from_raw(raw: &sys::lockstep_reduction_proof) -> Self {
        Self {
            z_col: elements(&raw.z_col[..raw.z_col_length]),
            reduction: SumcheckProof::from_raw(&raw.reduction),
            dense_value: Ext::from_raw(raw.dense_value),
            assist: SumcheckProof::from_raw(&raw.assist),
        }
    }
}

impl<F: Field> ReducedClaim<F> {
    pub(crate) fn from_raw(raw: &sys::lockstep_reduced_claim) -> Self {
        Self {
            z_col: elements(&raw.z_col[..raw.z_col_length]),
            reduction: SumcheckProof::from_raw(&raw.reduction),
            dense_value: Ext::from_raw(raw.dense_value),
            jagged_value: Ext::from_raw(raw.jagged_value),
        }
    }
}

/// Returns the value that the proof shows, provided that `challenger` already depends on the whole problem.
/// Leaves `challenger` as the prover does.
pub fn verify_assist<F: Field>(
    problem: &AssistProblem<F>,
    proof: &SumcheckProof<F>,
    challenger: &mut dyn Transcript<F>,
) -> Result<Ext<F>> {
    let raw = proof.raw()?;
    // SAFETY: each pointer is to what its length says, for the whole call.
    lend(challenger, |transcript| {
        check(unsafe { sys::lockstep_verify_assist_with(F::ID, &problem.raw(), transcript, &raw) })
    })?;
    Ok(proof.claimed_sum)
}

/// Returns `dense_value`: the claims hold only once the caller has confirmed it, from the data or its commitment,
/// and only if `challenger` already depends on the whole problem and on that commitment.
/// Leaves `challenger` as the prover does.
pub fn verify_reduction<F: Field>(
    problem: &ReductionProblem<F>,
    proof: &ReductionProof<F>,
    challenger: &mut dyn Transcript<F>,
) -> Result<Ext<F>> {
    let problem = raw_reduction(&problem.heights, &problem.z_row, &problem.column_claims);
    let raw = sys::lockstep_reduction_proof {
        z_col_length: proof.z_col.len(),
        z_col: padded(&proof.z_col, Ext::raw),
        reduction: proof.reduction.raw()?,
        dense_value: proof.dense_value.raw(),
        assist: proof.assist.raw()?,
    };
    // SAFETY: each pointer is to what its length says, for the whole call.
    lend(challenger, |transcript| {
        check(unsafe { sys::lockstep_verify_reduction_with(F::ID, &problem, transcript, &raw) })
    })?;
    Ok(proof.dense_value)
}
