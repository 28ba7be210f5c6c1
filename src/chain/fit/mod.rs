//! A chain estimated from what was seen to happen.
//!
//! A file is [`read`] in one pass, in the [`Layout`] that was asked for, into a [`Tally`] of how often
//! each three states followed each other. That gives an [`Estimate`]: the counts, their shares, and
//! two tests of the Markov property. [`look`] tells data from a chain or a board, for a helpful refusal.

mod counts;
pub mod look;
mod read;
mod rows;
mod tally;
mod words;

#[cfg(test)]
mod tests;

use dashu_ratio::RBig;
use toml_edit::{Key, Value};

use super::MarkovChain;
use crate::base::limits::FILE_BYTES;
use crate::base::source::Source;
use crate::base::text::joined;
use crate::base::word::FORMAT;
use crate::markov::{Row, StateId, Verdict};
use crate::{Error, Result};
pub use read::{Layout, Token};
pub use tally::{Tally, Trail};

pub struct Estimate {
    pub names: Vec<String>,
    /// By state: where it led and how often, ascending; and how often it was left at all.
    counts: Vec<Vec<(StateId, u64)>>,
    totals: Vec<u64>,
    start: StateId,
    /// Whether the next state depends on this one, and whether also on the one before.
    pub independence: Option<Verdict>,
    pub markov: Option<Verdict>,
}

impl Estimate {
    pub fn moves(&self) -> u64 {
        self.totals.iter().sum()
    }

    /// From a state to each.
    pub fn counts(&self, from: usize) -> Vec<u64> {
        let mut row = vec![0; self.names.len()];
        for &(to, count) in &self.counts[from] {
            row[to] = count;
        }
        row
    }

    /// The same as shares. A state that is never left stays where it is.
    pub fn chances(&self, from: usize) -> Vec<f64> {
        self.row(from).spread(self.names.len())
    }

    /// `None` for a state that is never left.
    pub fn standard_errors(&self, from: usize) -> Option<Vec<f64>> {
        let total = Some(self.totals[from] as f64).filter(|&total| total > 0.0)?;
        let error = |chance: f64| (chance * (1.0 - chance) / total).sqrt();
        Some(self.chances(from).into_iter().map(error).collect())
    }

    fn row(&self, from: usize) -> Row {
        match &self.counts[from][..] {
            [] => Row::certain(StateId::new(from)),
            counts => Row::new(counts.iter().map(|&(to, count)| (to, RBig::from(count)))),
        }
    }

    pub fn chain(&self, name: &str) -> MarkovChain {
        let rows = (0..self.names.len()).map(|from| self.row(from)).collect();
        MarkovChain::new(name.into(), self.names.clone(), rows, Row::certain(self.start))
    }

    /// As a chain's file, whose fractions are not reduced, so that they show the counts.
    pub fn file(&self, name: &str) -> Result<String> {
        let keys: Vec<_> = self.names.iter().map(|name| Key::new(name).to_string()).collect();
        let [name, start] = [name, &self.names[self.start]].map(Value::from);
        let mut text = format!("format = {FORMAT}\nname = {name}\nstart = {start}\n\n[moves]\n");
        let too_large = |error| {
            Error::refused(format!(
                "the chain could not be read back, since {error}; `--format json` gives its counts"
            ))
        };
        for (from, key) in keys.iter().enumerate() {
            let total = self.totals[from];
            let entry =
                |&(to, count): &(StateId, u64)| format!("{} = \"{count}/{total}\"", keys[to]);
            let entries = match total {
                0 => format!("{key} = 1"),
                _ => joined(self.counts[from].iter().map(entry), ", "),
            };
            text += &format!("{key} = {{ {entries} }}\n");
            FILE_BYTES.check(text.len() as f64).map_err(too_large)?;
        }
        MarkovChain::read(Source::new("the chain.toml", text.as_str())).map_err(too_large)?;
        Ok(text)
    }
}
