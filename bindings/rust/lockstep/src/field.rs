//! Field elements, in SP1's memory layout. Arithmetic is left to the caller's own library.
use std::fmt::Debug;

use crate::error::check;
use crate::{sys, Error, ErrorKind, Result};

mod sealed {
    pub trait Words {}

    pub trait Word: Words {
        const ID: crate::sys::lockstep_field;
        fn wrap(word: u32) -> Self;
    }
}

/// What a [`Buffer`](crate::Buffer) holds: an element of a field or of its extension. The default is zero.
pub trait Element: sealed::Words + Copy + Debug + Default + Eq + Send + Sync + 'static {}

/// One word, which holds x 2^32 modulo the prime and is below the prime.
pub trait Field: Element + sealed::Word {
    const PRIME: u32;

    fn montgomery(self) -> u32;

    /// `word` must be below the prime.
    fn from_montgomery(word: u32) -> Result<Self> {
        if word >= Self::PRIME {
            return Err(Error::new(ErrorKind::BadInput, format!("{word} is not below the field's prime")));
        }
        Ok(Self::wrap(word))
    }

    /// `value` must be below the prime.
    fn from_canonical(value: u32) -> Result<Self> {
        Self::from_montgomery(value)?;
        Ok(Self::wrap(((u64::from(value) << 32) % u64::from(Self::PRIME)) as u32))
    }

    fn canonical(self) -> u32 {
        let mut value = 0;
        // SAFETY: both pointers are to one word.
        check(unsafe { sys::lockstep_to_canonical(Self::ID, &mut value, &self.montgomery(), 1) })
            .expect("an element is below the prime");
        value
    }
}

macro_rules! field {
    ($name:ident, $id:ident, $prime:literal) => {
        #[doc = concat!("The field of ", $prime, " elements.")]
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(u32);

        impl sealed::Words for $name {}
        impl Element for $name {}

        impl sealed::Word for $name {
            const ID: sys::lockstep_field = sys::$id;

            fn wrap(word: u32) -> Self {
                Self(word)
            }
        }

        impl Field for $name {
            const PRIME: u32 = $prime;

            fn montgomery(self) -> u32 {
                self.0
            }
        }
    };
}

field!(KoalaBear, LOCKSTEP_KOALA_BEAR, 2130706433);
field!(BabyBear, LOCKSTEP_BABY_BEAR, 2013265921);

/// An element of the quartic extension: the coefficients of 1, X, X^2 and X^3.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ext<F>(pub [F; 4]);

impl<F: Field> sealed::Words for Ext<F> {}
impl<F: Field> Element for Ext<F> {}

impl<F: Field> Ext<F> {
    pub(crate) fn from_raw(raw: sys::lockstep_ext) -> Self {
        Self(raw.c.map(F::wrap))
    }

    pub(crate) fn raw(self) -> sys::lockstep_ext {
        sys::lockstep_ext { c: self.0.map(F::montgomery) }
    }
}

pub(crate) fn list<F: Field>(elements: &[Ext<F>]) -> sys::lockstep_ext_list {
    sys::lockstep_ext_list { data: elements.as_ptr().cast(), length: elements.len() }
}
