//! Choices that files and flags spell with one of a few words.

use strum::VariantArray;

use crate::base::text::folded;

/// Any enum that derives strum's `IntoStaticStr` and `VariantArray`.
pub trait Named: Copy + PartialEq + VariantArray + Into<&'static str> {
    fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    fn name(self) -> &'static str {
        self.into()
    }

    fn names() -> Vec<&'static str> {
        Self::all().map(Self::name).collect()
    }

    fn named(word: &str) -> Option<Self> {
        let word = folded(word);
        Self::all().find(|choice| choice.name().replace('-', "_").eq_ignore_ascii_case(&word))
    }

    /// The choice `step` places on, going round.
    fn cycled(self, step: i32) -> Self {
        let index = Self::all().position(|choice| choice == self).unwrap_or(0);
        Self::VARIANTS[cycled(index, step, Self::VARIANTS.len())]
    }
}

impl<T: Copy + PartialEq + VariantArray + Into<&'static str>> Named for T {}

/// `index` moved by `step` round a list of `count`.
pub fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i64 + i64::from(step)).rem_euclid(count.max(1) as i64) as usize
}
