//! The eigenvalues of P, and the rate at which a game's tail decays.

use nalgebra::{Complex, DMatrix, Schur};

use super::matrix::{Matrix, Part};
use super::odds::{Odds, chances_of};
use crate::board::Square;
use crate::limits::SPECTRUM_STATES;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Spectrum {
    /// By falling modulus. The small ones are ill-conditioned, so all are approximate.
    pub eigenvalues: Vec<Complex<f64>>,
    /// Where a marker from the start ends up: a left eigenvector of eigenvalue 1.
    pub limit: Vec<(Square, f64)>,
    /// The spectral radius of Q: in the long run, the share of games that survive a roll.
    pub decay: f64,
}

impl Odds {
    pub(crate) fn spectrum(&self, all_squares: bool) -> Result<Spectrum> {
        let chain = &*self.chain;
        SPECTRUM_STATES
            .check(chain.reachable().iter().filter(|&&reached| reached).count() as f64)?;
        let p = Matrix::new(chain, Part::P, all_squares)?;
        SPECTRUM_STATES.check(p.rows.len() as f64)?;
        let mut eigenvalues = Vec::new();
        for block in blocks(&p.values(chain)?) {
            eigenvalues.extend(block_eigenvalues(block)?);
        }
        eigenvalues.sort_by(|one, other| {
            modulus(*other).total_cmp(&modulus(*one)).then(other.im.total_cmp(&one.im))
        });

        let ends = Matrix::new(chain, Part::R, false)?.columns;
        let mut squares: Vec<_> = ends.iter().map(|&state| chain.state(state).square).collect();
        squares.dedup();
        let chance = |square| {
            let chances = chances_of(&chain.graph, &self.solver, |link| {
                link.ends() && chain.state(link.to()).square == square
            })?;
            Ok((square, chances[chain.start()]))
        };
        let limit = squares.into_iter().map(chance).collect::<Result<_>>()?;
        let q = Matrix::new(chain, Part::Q, false)?.values(chain)?;
        Ok(Spectrum {
            eigenvalues,
            limit,
            decay: blocks(&q).iter().map(radius).fold(0.0, f64::max),
        })
    }
}

pub fn modulus(value: Complex<f64>) -> f64 {
    value.re.hypot(value.im)
}

/// The submatrices of states that can all reach each other. A matrix has their eigenvalues, and
/// taking them apart spares those of the states that are passed only once from rounding.
fn blocks(matrix: &DMatrix<f64>) -> Vec<DMatrix<f64>> {
    let size = matrix.nrows();
    let mut reaches: Vec<Vec<_>> = (0..size)
        .map(|from| (0..size).map(|to| from == to || matrix[(from, to)] > 0.0).collect())
        .collect();
    for through in 0..size {
        let onward = reaches[through].clone();
        for row in reaches.iter_mut().filter(|row| row[through]) {
            row.iter_mut().zip(&onward).for_each(|(reached, onward)| *reached |= onward);
        }
    }
    let block = |first: usize| {
        let states: Vec<_> =
            (0..size).filter(|&state| reaches[first][state] && reaches[state][first]).collect();
        (states[0] == first).then(|| matrix.select_rows(&states).select_columns(&states))
    };
    (0..size).filter_map(block).collect()
}

fn block_eigenvalues(block: DMatrix<f64>) -> Result<Vec<Complex<f64>>> {
    let size = block.nrows();
    if size == 1 {
        return Ok(vec![block[0].into()]);
    }
    // Schur's iteration can cycle on a periodic chain; a shift breaks the symmetry.
    let shifted = |shift: f64| {
        let schur = Schur::try_new(
            &block + DMatrix::identity(size, size) * shift,
            f64::EPSILON,
            60 * size,
        )?;
        let values: Vec<_> =
            schur.complex_eigenvalues().iter().map(|value| value - shift).collect();
        values.iter().all(|&value| modulus(value).is_finite()).then_some(values)
    };
    [0.0, 0.37, 1.9]
        .into_iter()
        .find_map(shifted)
        .ok_or_else(|| Error::refused("the eigenvalues of this board did not converge"))
}

/// By bisection: λ is above the radius exactly when every pivot of λI − Q is positive.
/// Unlike a power iteration, this is not upset by a periodic chain or a small gap.
fn radius(block: &DMatrix<f64>) -> f64 {
    let is_above = |guess: f64| {
        let mut rest = block.clone();
        (0..block.nrows()).rev().all(|last| {
            let pivot = guess - rest[(last, last)];
            let column = rest.column(last).into_owned();
            for other in 0..last {
                let weight = rest[(last, other)] / pivot;
                if weight != 0.0 {
                    rest.column_mut(other).axpy(weight, &column, 1.0);
                }
            }
            pivot > 0.0
        })
    };
    if block.nrows() == 1 {
        return block[0];
    }
    let halve = |(low, high): (f64, f64), _| {
        if is_above(low.midpoint(high)) {
            (low, low.midpoint(high))
        } else {
            (low.midpoint(high), high)
        }
    };
    (0..52).fold((0.0, 1.0), halve).1
}
