//! Just enough to read the repository's known answers, which are trusted and have no spaces between values.
use lockstep::{Ext, Field};

#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

impl Json<'_> {
    /// The text that follows the next `key`.
    pub fn after(self, key: &str) -> Self {
        Self(self.0.split_once(&format!("\"{key}\":")).expect("the key is there").1)
    }

    /// All numbers in the key's value, however its lists nest.
    pub fn numbers(self, key: &str) -> Vec<u64> {
        let value = self.after(key).0.split(['"', '}']).next().unwrap_or_default();
        value.split(['[', ',', ']']).filter_map(|number| number.parse().ok()).collect()
    }

    pub fn felts<F: Field>(self, key: &str) -> Vec<F> {
        self.numbers(key).iter().map(|&number| F::from_canonical(number as u32).expect("it is in the field")).collect()
    }

    pub fn elements<F: Field>(self, key: &str) -> Vec<Ext<F>> {
        self.felts(key).chunks(4).map(|c| Ext([c[0], c[1], c[2], c[3]])).collect()
    }
}
