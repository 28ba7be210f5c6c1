//! The chain as the dense matrices that a class looks at.

use dashu_ratio::RBig;
use nalgebra::DMatrix;
use rayon::prelude::*;
use strum::{IntoStaticStr, VariantArray};

use super::Chain;
use super::exact::Exact;
use super::visits::Fundamental;
use crate::Result;
use crate::limits::MATRIX_STATES;

/// All moves; those between live states; those that end the game; (I − Q)⁻¹; and where a game ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Part {
    #[default]
    P,
    Q,
    R,
    N,
    NR,
}

impl Part {
    /// Whether it takes a solve, and not only a look at the moves.
    pub fn is_solved(self) -> bool {
        matches!(self, Self::N | Self::NR)
    }
}

/// Which states a matrix has. Rows are "from".
#[derive(Clone, Debug)]
pub struct Matrix {
    pub part: Part,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Matrix {
    /// The states that can be reached; with `all_squares`, one for every other square too.
    pub fn new(chain: &Chain, part: Part, all_squares: bool) -> Result<Self> {
        let reached = chain.reachable();
        let mut listed: Vec<_> = (0..reached.len())
            .map(|state| reached[state] || (all_squares && chain.state(state).streak == 0))
            .collect();
        MATRIX_STATES.check(listed.iter().filter(|&&listed| listed).count() as f64)?;
        // An unreachable square may lead to a streak that nothing else does.
        for _ in 1..chain.streaks {
            let onward: Vec<_> = chain
                .graph
                .live_states()
                .filter(|&state| listed[state])
                .flat_map(|state| chain.graph.row(state))
                .collect();
            onward.into_iter().for_each(|link| listed[link.to()] = true);
        }
        let mut states: Vec<_> = (0..listed.len()).filter(|&state| listed[state]).collect();
        states.sort_by_key(|&state| chain.state(state));
        let (ended, going): (Vec<_>, Vec<_>) =
            states.iter().partition(|&&state| chain.end(state).is_some());
        let (rows, columns) = match part {
            Part::P => (states.clone(), states),
            Part::Q | Part::N => (going.clone(), going),
            Part::R | Part::NR => (going, ended),
        };
        Ok(Self { part, rows, columns })
    }

    /// The state whose row `state` has: itself, unless no marker rests there.
    pub fn source(chain: &Chain, state: usize) -> usize {
        let square = chain.state(state).square;
        if chain.board.holds_marker(square) { state } else { chain.on(square) }
    }

    pub fn values(&self, chain: &Chain) -> Result<DMatrix<f64>> {
        let mut values = DMatrix::zeros(self.rows.len(), self.columns.len());
        if self.part.is_solved() {
            let fundamental = Fundamental::new(&chain.graph)?;
            for (place, &state) in self.columns.iter().enumerate() {
                let column = if self.part == Part::N {
                    fundamental.column(state)?
                } else {
                    fundamental.endings(state)?
                };
                for (row, &from) in self.rows.iter().enumerate() {
                    let source = Self::source(chain, from);
                    // N = I + QN, and a square where no marker rests has another's row of Q.
                    let onward = || {
                        chain
                            .graph
                            .moves(source)
                            .map(|(chance, link)| chance * column[link.to()])
                            .sum::<f64>()
                    };
                    values[(row, place)] = if source == from || self.part == Part::NR {
                        column[source]
                    } else {
                        f64::from(from == state) + onward()
                    };
                }
            }
            return Ok(values);
        }
        for (row, &from) in self.rows.iter().enumerate() {
            let from = Self::source(chain, from);
            for (chance, link) in chain.graph.moves(from) {
                let to = if chain.graph.live[from] { link.to() } else { from };
                if let Ok(place) =
                    self.columns.binary_search_by_key(&chain.state(to), |&state| chain.state(state))
                {
                    values[(row, place)] += chance;
                }
            }
        }
        // Chances that add up to 1 may miss it by a rounding.
        Ok(values.map(|chance: f64| if chance > 1.0 - 1e-15 { 1.0 } else { chance }))
    }

    /// The same values as fractions, a list of rows.
    pub fn fractions(&self, chain: &Chain) -> Result<Vec<Vec<RBig>>> {
        let sources: Vec<_> = self.rows.iter().map(|&row| Self::source(chain, row)).collect();
        if !self.part.is_solved() {
            let entry = |from: usize, to| {
                if chain.graph.live[from] {
                    chain.exact_move(from, to)
                } else {
                    u8::from(from == to).into()
                }
            };
            return Ok(sources
                .iter()
                .map(|&from| self.columns.iter().map(|&to| entry(from, to)).collect())
                .collect());
        }
        let exact = Exact::new(chain, 3 * self.columns.len())?;
        let columns: Vec<_> = self
            .columns
            .par_iter()
            .map(|&state| {
                if self.part == Part::N { exact.visits_to(state) } else { exact.endings_on(state) }
            })
            .collect::<Result<_>>()?;
        let row = |row: usize| {
            let entry = |place: usize| {
                let is_passed = self.part == Part::N && self.rows[row] != sources[row];
                let own = is_passed && self.columns[place] == self.rows[row];
                let moved = is_passed
                    && self.columns[place] == sources[row]
                    && chain.graph.live[sources[row]];
                columns[place].get(sources[row]) + RBig::from(i8::from(own) - i8::from(moved))
            };
            (0..self.columns.len()).map(entry).collect()
        };
        Ok((0..self.rows.len()).into_par_iter().map(row).collect())
    }
}
