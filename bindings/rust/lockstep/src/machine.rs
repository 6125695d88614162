//! State machines, and their multilinear extensions.
use std::ptr::null_mut;

use crate::{sys, Buffer, DeviceSlice, Ext, Field, Result};

/// It reads one word for each input, from the least significant bits up. A layer's symbol has one bit of each input,
/// the first input's as its most significant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    /// From 1 to 8.
    pub inputs: u32,
    /// From 1 to 64.
    pub states: u32,
    pub initial: u32,
    /// A bit for each state.
    pub accepting: u64,
    /// At `symbol * states + state`, the next state; or `states`, to fail for good.
    pub transitions: Vec<u8>,
}

impl Machine {
    /// Its inputs are row, index, current and next. It accepts when index = current + row, and index < next.
    pub fn jagged() -> Self {
        // SAFETY: the library's machine and its table are constants.
        unsafe {
            let sys::lockstep_machine { inputs, states, initial, accepting, transitions, transitions_length } =
                *sys::lockstep_jagged_machine();
            let transitions = std::slice::from_raw_parts(transitions, transitions_length).to_vec();
            Self { inputs, states, initial, accepting, transitions }
        }
    }

    /// The multilinear extension at each of `count` points. Point p's coordinate for an input and a layer is at
    /// `(input * layers + layer) * count + p`, where layer 0 goes with the least significant bit. Waits for the result.
    pub fn evaluate<F: Field>(
        &self,
        coordinates: DeviceSlice<'_, Ext<F>>,
        count: usize,
        layers: u32,
    ) -> Result<Buffer<Ext<F>>> {
        let DeviceSlice { backend, data, len, .. } = coordinates;
        let machine = sys::lockstep_machine {
            inputs: self.inputs,
            states: self.states,
            initial: self.initial,
            accepting: self.accepting,
            transitions: self.transitions.as_ptr(),
            transitions_length: self.transitions.len(),
        };
        let mut values = Buffer::<Ext<F>>::unwritten(backend, count)?;
        let written = values.as_mut_ptr().cast();
        // SAFETY: each pointer is to what its length says, until the kernel has ended.
        unsafe {
            backend.call(|| {
                sys::lockstep_evaluate_machine(F::ID, &machine, data.cast(), len, count, layers, written, null_mut())
            })?;
            backend.call(|| sys::lockstep_stream_synchronize(null_mut()))?;
        }
        Ok(values)
    }
}
