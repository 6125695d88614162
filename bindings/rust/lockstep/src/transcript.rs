//! The challenger that a prover or a verifier is given: Lockstep's, or the caller's own.
use std::any::Any;
use std::os::raw::{c_int, c_void};
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
use std::ptr::null_mut;

use crate::{sys, Challenger, Ext, Field, Result};

/// A Fiat-Shamir transcript. One of your own is called between rounds, while the prover's stream is idle, and keeps
/// what it has seen before an error. Its panic ends the call, and goes on in the caller.
pub trait Transcript<F: Field> {
    fn observe_ext(&mut self, element: Ext<F>);
    fn sample_ext(&mut self) -> Ext<F>;

    /// Lockstep's challenger, if that is all that this is. It then runs inside the kernels, which is faster.
    fn as_duplex(&mut self) -> Option<&mut Challenger<F>> {
        None
    }
}

impl<F: Field> Transcript<F> for Challenger<F> {
    fn observe_ext(&mut self, element: Ext<F>) {
        self.observe(&element.0);
    }

    fn sample_ext(&mut self) -> Ext<F> {
        Challenger::sample_ext(self)
    }

    fn as_duplex(&mut self) -> Option<&mut Challenger<F>> {
        Some(self)
    }
}

struct Context<'a, F> {
    transcript: &'a mut dyn Transcript<F>,
    panic: Option<Box<dyn Any + Send>>,
}

/// No panic may unwind through the library, so it waits in the context.
///
/// # Safety
/// `context` points to a `Context<F>` that nothing else is using.
unsafe fn guarded<F: Field>(context: *mut c_void, call: impl FnOnce(&mut dyn Transcript<F>)) -> c_int {
    let context = &mut *context.cast::<Context<F>>();
    context.panic = catch_unwind(AssertUnwindSafe(|| call(context.transcript))).err();
    context.panic.is_some().into()
}

unsafe extern "C" fn observe<F: Field>(context: *mut c_void, element: *const sys::lockstep_ext) -> c_int {
    guarded::<F>(context, |transcript| transcript.observe_ext(Ext::from_raw(*element)))
}

unsafe extern "C" fn sample<F: Field>(context: *mut c_void, element: *mut sys::lockstep_ext) -> c_int {
    guarded::<F>(context, |transcript| *element = transcript.sample_ext().raw())
}

/// Gives `call` the transcript in the C ABI's form, which is good until it returns.
pub(crate) fn lend<F: Field>(
    transcript: &mut dyn Transcript<F>,
    call: impl FnOnce(&sys::lockstep_transcript) -> Result<()>,
) -> Result<()> {
    if let Some(duplex) = transcript.as_duplex() {
        return call(&sys::lockstep_transcript {
            duplex: &mut duplex.state,
            context: null_mut(),
            observe: None,
            sample: None,
        });
    }
    let mut context = Context { transcript, panic: None };
    let result = call(&sys::lockstep_transcript {
        duplex: null_mut(),
        context: (&mut context as *mut Context<F>).cast(),
        observe: Some(observe::<F>),
        sample: Some(sample::<F>),
    });
    context.panic.map_or(result, |panic| resume_unwind(panic))
}
