//! Backends and their streams.
use std::ptr::null_mut;

use crate::error::check;
use crate::{sys, Error, ErrorKind, Result};

/// Each object remembers its backend, and using one makes that the thread's backend for [`sys`] too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    Cuda,
    Cpu,
}

impl Backend {
    /// What `LOCKSTEP_BACKEND` names, else the GPU if it works, else the CPU.
    pub fn auto() -> Result<Self> {
        let mut chosen = sys::LOCKSTEP_BACKEND_AUTO;
        // SAFETY: the pointer is to a local.
        unsafe {
            check(sys::lockstep_set_backend(chosen))?;
            check(sys::lockstep_get_backend(&mut chosen))?;
        }
        Ok(if chosen == sys::LOCKSTEP_BACKEND_CUDA { Self::Cuda } else { Self::Cpu })
    }

    /// Makes a call of the C ABI on this backend.
    pub(crate) fn call(self, call: impl FnOnce() -> sys::lockstep_status) -> Result<()> {
        let id = if self == Self::Cuda { sys::LOCKSTEP_BACKEND_CUDA } else { sys::LOCKSTEP_BACKEND_CPU };
        // SAFETY: it takes no pointer.
        check(unsafe { sys::lockstep_set_backend(id) })?;
        check(call())
    }

    pub(crate) fn require(self, found: Self, what: &str) -> Result<()> {
        if found == self {
            return Ok(());
        }
        Err(Error::new(ErrorKind::BadInput, format!("{what} belongs to {found:?}, but is used with {self:?}")))
    }
}

/// A queue of work. Provers in different streams can run on a GPU at once.
#[derive(Debug)]
pub struct Stream {
    pub(crate) backend: Backend,
    pub(crate) handle: sys::lockstep_stream,
    owned: bool,
}

// SAFETY: a stream may be used from any thread.
unsafe impl Send for Stream {}

impl Stream {
    pub fn new(backend: Backend) -> Result<Self> {
        let mut handle = null_mut();
        // SAFETY: the pointer is to a local.
        backend.call(|| unsafe { sys::lockstep_stream_create(&mut handle) })?;
        Ok(Self { backend, handle, owned: true })
    }

    /// Borrows a stream that other code owns: for a GPU, a `cudaStream_t`.
    ///
    /// # Safety
    /// `handle` is null or a stream of `backend`, and outlives the result.
    pub unsafe fn from_raw(backend: Backend, handle: sys::lockstep_stream) -> Self {
        Self { backend, handle, owned: false }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.owned {
            // SAFETY: `new` made it. This fails only after a kernel's fault, which every later call reports.
            let _ = self.backend.call(|| unsafe { sys::lockstep_stream_destroy(self.handle) });
        }
    }
}
