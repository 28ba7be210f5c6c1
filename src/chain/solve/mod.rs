//! Solves x = b + Qx on a graph's live states. Every mean and chance is such an x.

pub mod front;
mod krylov;
mod stencil;

use super::graph::Graph;
use crate::{Error, Result};
use front::{Factors, MOST_STORED, Plan};
use krylov::Krylov;

/// Elimination is always chosen below this many multiplications,
const CHEAP: f64 = 2e8;
/// and never above this many.
const DEAR: f64 = 2e10;

#[derive(Debug)]
pub enum Solver {
    Direct(Factors<f64>),
    Iterative(Krylov),
}

impl Solver {
    /// Eliminates where the front is narrow; otherwise iterates, if the answer can be certified.
    pub fn new(graph: &Graph) -> Result<Self> {
        let plan = Plan::new(graph);
        let wide =
            plan.work > CHEAP.max(60.0 * graph.links.len() as f64) || plan.stored > MOST_STORED;
        match wide.then(|| Krylov::new(graph, &plan)).flatten() {
            Some(krylov) => Ok(Self::Iterative(krylov)),
            None => Self::eliminate(graph, &plan),
        }
    }

    /// For many right-hand sides, or where tiny entries must be right too.
    pub fn direct(graph: &Graph) -> Result<Self> {
        Self::eliminate(graph, &Plan::new(graph))
    }

    fn eliminate(graph: &Graph, plan: &Plan) -> Result<Self> {
        if plan.work > DEAR || plan.stored > MOST_STORED {
            return Err(uncertified());
        }
        Ok(Self::Direct(Factors::new(graph, graph.chances.clone(), plan)))
    }

    /// The expected number of rolls from each state.
    pub fn rolls(&self, graph: &Graph) -> Result<Vec<f64>> {
        match self {
            Self::Iterative(krylov) => Ok(krylov.rolls.clone()),
            Self::Direct(factors) => Ok(with_overflows(graph, factors.solve(graph, |_| 1.0))),
        }
    }

    /// `gains` must not be negative. An entry that a float cannot hold is infinite.
    pub fn solve(&self, graph: &Graph, gains: &[f64]) -> Result<Vec<f64>> {
        let totals = match self {
            Self::Direct(factors) => factors.solve(graph, |state| gains[state]),
            Self::Iterative(krylov) => krylov.solve(graph, gains).ok_or_else(uncertified)?,
        };
        Ok(with_overflows(graph, totals))
    }

    /// Beyond rounding, how far off a chance from [`Self::solve`] may be.
    pub fn error_of_a_chance(&self) -> f64 {
        match self {
            Self::Direct(_) => 0.0,
            Self::Iterative(_) => krylov::TOLERANCE,
        }
    }

    /// Below this, a chance from [`Self::solve`] has too few correct digits to divide by.
    pub fn smallest_sure_chance(&self) -> f64 {
        match self {
            Self::Direct(_) => 1e-290,
            Self::Iterative(_) => 1e-3,
        }
    }
}

/// Makes infinite whatever leads to an overflow: a chance that underflowed to 0 may have hidden it.
fn with_overflows(graph: &Graph, mut totals: Vec<f64>) -> Vec<f64> {
    if totals.iter().any(|total| !total.is_finite()) {
        let mut spoilt: Vec<_> = totals.iter().map(|total| !total.is_finite()).collect();
        graph.mark_backwards(&mut spoilt);
        totals
            .iter_mut()
            .zip(spoilt)
            .filter(|(_, spoilt)| *spoilt)
            .for_each(|(total, _)| *total = f64::INFINITY);
    }
    totals
}

fn uncertified() -> Error {
    Error::refused(
        "this board cannot be solved to nine digits: it has too many long jumps to eliminate, \
         and its game is too long for an iteration to settle",
    )
}
