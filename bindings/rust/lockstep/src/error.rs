//! A status of the C ABI as a `Result`.
use std::ffi::CStr;
use std::fmt;

use crate::sys;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument or a setting is wrong, or past a limit.
    BadInput,
    /// A proof is wrong or malformed.
    Rejected,
    /// The backend that was asked for cannot run here.
    Unavailable,
    /// A smaller call may still succeed.
    OutOfMemory,
    /// Any other failure of the backend.
    Backend,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// `status` is that of this thread's last call.
pub(crate) fn check(status: sys::lockstep_status) -> Result<()> {
    // SAFETY: the constants never change, and the last error is a string that only this thread writes.
    unsafe {
        let kind = match status {
            _ if status == sys::LOCKSTEP_SUCCESS => return Ok(()),
            _ if status == sys::LOCKSTEP_BAD_INPUT => ErrorKind::BadInput,
            _ if status == sys::LOCKSTEP_REJECTED => ErrorKind::Rejected,
            _ if status == sys::LOCKSTEP_UNAVAILABLE => ErrorKind::Unavailable,
            _ if status == sys::LOCKSTEP_OUT_OF_MEMORY => ErrorKind::OutOfMemory,
            _ => ErrorKind::Backend,
        };
        Err(Error::new(kind, CStr::from_ptr(sys::lockstep_last_error()).to_string_lossy()))
    }
}
