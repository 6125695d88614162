//! SP1's jagged sumchecks, on a GPU or a CPU, through an installed Lockstep.
//!
//! ```
//! use lockstep::{verify_reduction, Backend, Buffer, Challenger, Field, KoalaBear, Prover, ReductionProblem};
//!
//! // Three columns, one after another, in the backend's memory.
//! let backend = Backend::auto()?;
//! let heights = vec![3, 1, 6];
//! let data = (1..=10).map(KoalaBear::from_canonical).collect::<Result<Vec<_>, _>>()?;
//! let dense = Buffer::from_slice(backend, &data)?;
//!
//! // The transcript so far. A real one starts from a commitment to the data.
//! let mut challenger = Challenger::new();
//! challenger.observe(&data);
//! let z_row: Vec<_> = (0..3).map(|_| challenger.sample_ext()).collect();
//! let mut prover = Prover::new(backend)?;
//! let column_claims = prover.column_claims(&heights, &z_row, dense.as_slice())?;
//! column_claims.iter().for_each(|claim| challenger.observe(&claim.0));
//!
//! let problem = ReductionProblem { heights, z_row, column_claims };
//! let proof = prover.prove_reduction(&problem, dense.as_slice(), &mut challenger.clone())?;
//! let dense_value = verify_reduction(&problem, &proof, &mut challenger)?;
//! # assert_eq!(dense_value, proof.dense_value);
//! # Ok::<(), lockstep::Error>(())
//! ```

mod backend;
mod buffer;
mod challenger;
mod error;
mod field;
mod machine;
mod proof;
mod prover;
mod transcript;

pub use backend::{Backend, Stream};
pub use buffer::{Buffer, DeviceSlice};
pub use challenger::Challenger;
pub use error::{Error, ErrorKind, Result};
pub use field::{BabyBear, Element, Ext, Field, KoalaBear};
pub use lockstep_sys as sys;
pub use machine::Machine;
pub use proof::{
    verify_assist, verify_reduction, AssistProblem, ReducedClaim, ReductionProblem, ReductionProof, SumcheckProof,
};
pub use prover::{Prover, Stacking};
pub use transcript::Transcript;
