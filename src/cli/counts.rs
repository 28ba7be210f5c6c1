//! The table of a distribution, for a board or a chain.

use std::io::{self, Write};

use dashu_ratio::RBig;
use serde::Serialize;

use super::chance::Chance;
use super::output::{Format, Reply};
use super::race::method;
use crate::base::text::{bar, decimal, round_step};
use crate::export::table::{Columns, Rows};
use crate::{Distribution, Result};

/// Without `--up-to`, text puts several counts on a line rather than run past this many lines.
const MOST_LINES: usize = 200;

pub struct Counts {
    pub title: String,
    /// What is counted.
    pub noun: &'static str,
    /// The count of the first chance.
    pub first: usize,
    /// Whether the user chose the last count.
    pub is_cut: bool,
    pub closing: String,
    pub distribution: Distribution,
    pub fractions: Option<Vec<RBig>>,
}

#[derive(Serialize)]
struct LengthChances<'a> {
    unit: String,
    method: &'static str,
    remaining: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining_exact: Option<String>,
    rows: &'a Rows<'a>,
}

#[derive(Serialize)]
struct CountChance {
    count: usize,
    #[serde(flatten)]
    chance: Chance,
    cumulative: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    cumulative_exact: Option<String>,
}

impl Counts {
    pub fn print(&self, reply: Reply, format: Format) -> Result<()> {
        let chances = &self.distribution.probabilities;
        let cumulative: Vec<_> = self.distribution.cumulative().collect();
        let mut ended = RBig::ZERO;
        let add = |chance| {
            ended += chance;
            ended.to_string()
        };
        let exact_sums: Vec<_> = self.fractions.iter().flatten().map(add).collect();
        let row = |index| CountChance {
            count: index + self.first,
            chance: Chance { probability: chances[index], probability_exact: self.fraction(index) },
            cumulative: cumulative[index],
            cumulative_exact: exact_sums.get(index).cloned(),
        };
        let rows = &Rows::new(chances.len(), row).led_by(&["count", "probability", "cumulative"]);
        let figures = LengthChances {
            unit: format!("{}s", self.noun),
            method: method(self.distribution.simulated_games.is_some()),
            remaining: self.distribution.remaining,
            remaining_exact: self.fractions.is_some().then(|| (RBig::ONE - ended).to_string()),
            rows,
        };
        reply.print(format, figures, Some(rows), |out| self.write(&cumulative, out))
    }

    fn fraction(&self, index: usize) -> Option<String> {
        self.fractions.as_ref().map(|fractions| fractions[index].to_string())
    }

    fn write(&self, cumulative: &[f64], out: &mut dyn Write) -> io::Result<()> {
        let chances = &self.distribution.probabilities;
        let to_fit = round_step(chances.len().div_ceil(MOST_LINES) as u64) as usize;
        let span = if self.is_cut { 1 } else { to_fit };
        let sums: Vec<f64> = chances.chunks(span).map(|chances| chances.iter().sum()).collect();
        let most = sums.iter().copied().fold(0.0, f64::max);
        let last = |line: usize| ((line + 1) * span).min(chances.len()) - 1;
        let first = |line| {
            if span > 1 { format!("{}–", line * span + self.first) } else { String::new() }
        };
        let picture = |line| self.fraction(line).unwrap_or_else(|| bar(sums[line] / most, 40));
        writeln!(out, "{}", self.title)?;
        Columns::new(sums.len())
            .right(self.noun, |line| format!("{}{}", first(line), last(line) + self.first))
            .right("at", |line| decimal(sums[line], 6))
            .right("by", |line| decimal(cumulative[last(line)], 6))
            .left(if self.fractions.is_some() { "exactly at" } else { "" }, picture)
            .write(out)?;
        writeln!(out, "\n{}", self.closing)
    }
}
