//! The library's own fraction, which keeps a dependency's type out of its public face.

use std::fmt;

use dashu_ratio::RBig;

/// An exact figure in lowest terms. It displays as `43/5`, or as `930`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction(pub(crate) RBig);

impl Fraction {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
