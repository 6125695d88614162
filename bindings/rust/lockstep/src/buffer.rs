//! Arrays in a backend's memory.
use std::marker::PhantomData;
use std::mem::{size_of, size_of_val};
use std::ptr::null_mut;

use crate::{sys, Backend, Element, Error, ErrorKind, Result};

/// Owns an array in a backend's memory.
#[derive(Debug)]
pub struct Buffer<T> {
    backend: Backend,
    data: *mut T,
    len: usize,
}

/// Borrows an array in a backend's memory.
#[derive(Clone, Copy, Debug)]
pub struct DeviceSlice<'a, T> {
    pub(crate) backend: Backend,
    pub(crate) data: *const T,
    pub(crate) len: usize,
    lifetime: PhantomData<&'a [T]>,
}

// SAFETY: they are to a backend's memory what `Box<[T]>` and `&[T]` are to the host's.
unsafe impl<T: Send> Send for Buffer<T> {}
unsafe impl<T: Sync> Sync for Buffer<T> {}
unsafe impl<T: Sync> Send for DeviceSlice<'_, T> {}
unsafe impl<T: Sync> Sync for DeviceSlice<'_, T> {}

impl<T: Element> Buffer<T> {
    pub fn from_slice(backend: Backend, values: &[T]) -> Result<Self> {
        let mut buffer = Self::unwritten(backend, values.len())?;
        let (to, from) = (buffer.as_mut_ptr().cast(), values.as_ptr().cast());
        // SAFETY: both sides have that many bytes.
        backend.call(|| unsafe { sys::lockstep_copy(to, from, size_of_val(values), null_mut()) })?;
        Ok(buffer)
    }

    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut values = vec![T::default(); self.len];
        let (to, bytes) = (values.as_mut_ptr().cast(), self.len * size_of::<T>());
        // SAFETY: both sides have that many bytes.
        self.backend.call(|| unsafe { sys::lockstep_copy(to, self.data.cast(), bytes, null_mut()) })?;
        Ok(values)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn as_slice(&self) -> DeviceSlice<'_, T> {
        DeviceSlice { backend: self.backend, data: self.data, len: self.len, lifetime: PhantomData }
    }

    /// For a kernel's arguments.
    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.data
    }

    /// The caller writes every element before the buffer leaves the crate.
    pub(crate) fn unwritten(backend: Backend, len: usize) -> Result<Self> {
        let bytes = len.checked_mul(size_of::<T>());
        let bytes =
            bytes.ok_or_else(|| Error::new(ErrorKind::OutOfMemory, format!("no memory holds {len} elements")))?;
        let mut memory = null_mut();
        // SAFETY: the pointer is to a local.
        backend.call(|| unsafe { sys::lockstep_malloc(&mut memory, bytes) })?;
        Ok(Self { backend, data: memory.cast(), len })
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        // SAFETY: `unwritten` allocated it. This fails only after a kernel's fault, which every later call reports.
        let _ = self.backend.call(|| unsafe { sys::lockstep_free(self.data.cast()) });
    }
}

impl<T: Element> DeviceSlice<'_, T> {
    /// Borrows memory that other code owns, without a copy.
    ///
    /// # Safety
    /// `backend` can read `len` elements at `data`, each below the prime, and nothing changes them meanwhile.
    pub unsafe fn from_raw_parts(backend: Backend, data: *const T, len: usize) -> Self {
        Self { backend, data, len, lifetime: PhantomData }
    }
}
