//! A number as it is given out: a float, with its fraction if that was asked for.

use dashu_ratio::RBig;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::Result;
use crate::base::text::{decimal, within};

/// Whether a question is answered in fractions too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exactness {
    Floats,
    /// The question is refused if they would take too long.
    Fractions,
    /// For a view: only where they are quick to find, and may be short enough to show.
    WhereShort,
}

impl Exactness {
    pub fn fractions_if(are_wanted: bool) -> Self {
        if are_wanted { Self::Fractions } else { Self::Floats }
    }

    /// What `solve` gives, if it is wanted. Ask for it before the floats, so that a refusal is quick.
    pub fn solve<T>(self, is_short: bool, solve: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        match self {
            Self::Fractions => solve().map(Some),
            Self::WhereShort if is_short => Ok(solve().ok()),
            Self::WhereShort | Self::Floats => Ok(None),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    pub value: f64,
    pub exact: Option<RBig>,
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self { value, exact: None }
    }
}

impl From<RBig> for Figure {
    fn from(fraction: RBig) -> Self {
        Self { value: fraction.to_f64().value(), exact: Some(fraction) }
    }
}

impl Figure {
    pub fn fraction(&self) -> Option<String> {
        self.exact.as_ref().map(RBig::to_string)
    }

    /// The fraction if it fits in `width` columns, and otherwise a decimal.
    pub fn spell(&self, width: usize) -> String {
        match self.fraction() {
            Some(fraction) if fraction.len() <= width => fraction,
            _ if self.value == 0.0 || self.value == 1.0 => self.value.to_string(),
            _ => within(self.value, 4, width),
        }
    }

    /// "10/3 = 3.3333", or without a fraction "3.3333".
    pub fn in_full(&self, places: usize) -> String {
        match &self.exact {
            Some(whole) if whole.is_int() => whole.to_string(),
            Some(fraction) => format!("{fraction} = {}", decimal(self.value, places)),
            None => decimal(self.value, places),
        }
    }

    /// One over it. It must not be 0.
    pub fn recip(self) -> Self {
        Self { value: self.value.recip(), exact: self.exact.map(|exact| RBig::ONE / exact) }
    }

    pub fn keyed(self, key: &'static str) -> Keyed {
        Keyed { key, has_exact: self.exact.is_some(), figure: Some(self) }
    }
}

/// A figure in JSON, to be flattened: the float under `key`, and the fraction under `key_exact`.
#[derive(Clone, PartialEq)]
pub struct Keyed {
    pub key: &'static str,
    /// Where there is none, both are null.
    pub figure: Option<Figure>,
    pub has_exact: bool,
}

impl Keyed {
    pub fn new(key: &'static str, value: f64, exact: Option<RBig>) -> Self {
        Figure { value, exact }.keyed(key)
    }

    /// NaN where there is no figure.
    pub fn value(&self) -> f64 {
        self.figure.as_ref().map_or(f64::NAN, |figure| figure.value)
    }

    pub fn fraction(&self) -> Option<String> {
        self.figure.as_ref()?.fraction()
    }
}

impl Serialize for Keyed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry(self.key, &self.figure.as_ref().map(|figure| figure.value))?;
        if self.has_exact {
            map.serialize_entry(&format!("{}_exact", self.key), &self.fraction())?;
        }
        map.end()
    }
}

/// A list of figures. The floats are kept apart, since there can be millions and no fraction.
#[derive(Clone, Debug, Default)]
pub struct Figures {
    pub values: Vec<f64>,
    pub fractions: Option<Vec<RBig>>,
}

impl Figures {
    pub fn get(&self, index: usize) -> Figure {
        let exact = self.fractions.as_ref().map(|fractions| fractions[index].clone());
        Figure { value: self.values[index], exact }
    }
}
