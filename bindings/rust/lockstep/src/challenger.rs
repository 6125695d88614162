//! The Fiat-Shamir transcript.
use std::marker::PhantomData;

use crate::error::check;
use crate::{sys, Error, ErrorKind, Ext, Field, Result};

const RATE: usize = 8;

/// SP1's duplex challenger over Poseidon2. It runs on the host.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Challenger<F> {
    pub(crate) state: sys::lockstep_challenger,
    field: PhantomData<F>,
}

impl<F: Field> Challenger<F> {
    pub fn new() -> Self {
        Self::default()
    }

    /// Resumes from the `sponge_state`, `input_buffer` and `output_buffer` of SP1's challenger.
    pub fn from_parts(mut sponge: [F; 16], input: &[F], output: &[F]) -> Result<Self> {
        if input.len() >= RATE || !sponge[..RATE].starts_with(output) || !(input.is_empty() || output.is_empty()) {
            return Err(Error::new(ErrorKind::BadInput, "no challenger has these input and output buffers"));
        }
        sponge[..input.len()].copy_from_slice(input);
        let (filled, left) = (input.len() as u32, output.len() as u32);
        Ok(Self {
            state: sys::lockstep_challenger { sponge: sponge.map(F::montgomery), filled, left },
            field: PhantomData,
        })
    }

    /// What `from_parts` takes. The input is already written over the sponge's start, which changes no later sample.
    pub fn to_parts(&self) -> ([F; 16], Vec<F>, Vec<F>) {
        let sponge = self.state.sponge.map(F::wrap);
        (sponge, sponge[..self.state.filled as usize].to_vec(), sponge[..self.state.left as usize].to_vec())
    }

    /// An extension element is observed as its four parts.
    pub fn observe(&mut self, elements: &[F]) {
        // SAFETY: an element is a word.
        check(unsafe { sys::lockstep_observe(F::ID, &mut self.state, elements.as_ptr().cast(), elements.len()) })
            .expect("the state and the elements are valid");
    }

    pub fn sample(&mut self) -> F {
        let mut word = 0;
        // SAFETY: there is room for one word.
        check(unsafe { sys::lockstep_sample(F::ID, &mut self.state, &mut word, 1) }).expect("the state is valid");
        F::wrap(word)
    }

    pub fn sample_ext(&mut self) -> Ext<F> {
        Ext([(); 4].map(|()| self.sample()))
    }
}
