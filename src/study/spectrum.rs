//! The eigenvalues of P, and the rate at which a game's tail decays or a chain forgets its start.

use std::cmp::Reverse;

use super::matrix::matrix;
use super::{Exactness, Subject, WhichMatrix, states_of};
use crate::Result;
use crate::base::bulk::{self, Order};
use crate::base::limits::SPECTRUM_STATES;
use crate::board::Square;
use crate::markov::{
    Effort, Eigenvalue, Part, StateId, eigenvalues, reliable_modulus, spectral_radius,
};

#[derive(Clone, Debug)]
pub struct Spectrum {
    /// By falling modulus, with 1 first.
    pub eigenvalues: Vec<Eigenvalue>,
    /// Of a board, the decay: the spectral radius of Q, which is the share of long games that survive
    /// a roll. Of a chain, the second largest modulus, counting repeats, if there is a reliable one.
    pub rate: Option<f64>,
    /// On a board, where a marker from the start ends up: a left eigenvector of eigenvalue 1.
    pub limit: Vec<(Square, f64)>,
}

impl Spectrum {
    pub fn unreliable(&self) -> usize {
        self.eigenvalues.iter().filter(|one| !one.is_reliable).count()
    }
}

pub fn spectrum(subject: &Subject, all_squares: bool, effort: &Effort) -> Result<Spectrum> {
    SPECTRUM_STATES.check(match subject {
        Subject::Board(odds, _) => odds.model().reachable().iter().filter(|&&is| is).count(),
        Subject::Chain(chain) => chain.len(),
    } as f64)?;
    let p =
        matrix(subject, WhichMatrix { all_squares, ..Part::P.into() }, Exactness::Floats, effort)?;
    SPECTRUM_STATES.check(p.rows.len() as f64)?;
    let mut eigenvalues = eigenvalues(&p.values)?;
    let odds = match subject {
        Subject::Board(odds, _) => odds,
        Subject::Chain(chain) => {
            // Rounding must not put −1 before 1.
            let rounded = |value: f64| Reverse((value * 1e12).round() as i64);
            eigenvalues
                .order_by_key(|one| [one.modulus(), one.value.re, one.value.im].map(rounded));
            // The classes prove a second modulus of 1 where they can, whatever rounding does.
            let rate = if chain.forgets() { reliable_modulus(&eigenvalues, 1) } else { Some(1.0) };
            return Ok(Spectrum { eigenvalues, rate, limit: Vec::new() });
        }
    };
    let [transient, ends] = states_of(subject, Part::R)?;
    let mut squares = subject.sites_of(&ends);
    squares.dedup();
    let limit = bulk::try_map(&squares, |&square| Ok((square, odds.chance_to_end_on(square)?)))?;
    let place = |&state: &StateId| odds.model().renumbered(&p.rows, state).index();
    let places: Vec<_> = transient.iter().map(place).collect();
    let decay = spectral_radius(&p.values.select_rows(&places).select_columns(&places))?;
    Ok(Spectrum { eigenvalues, rate: Some(decay), limit })
}
