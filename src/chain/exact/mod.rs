//! One marker's figures as fractions.

mod lift;

use std::fmt;

use dashu_int::UBig;
use dashu_ratio::RBig;
use rayon::prelude::*;

use super::chance::Question;
use super::graph::{Graph, Link, Unit};
use super::odds::Odds;
use super::{Chain, End};
use crate::Result;
use crate::board::Square;
use crate::board::die::Die;
pub use lift::Fractions;
use lift::{Lifter, afford, bits_a_roll};

/// An exact figure in lowest terms. It displays as `43/5`, or as `930`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction(RBig);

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

/// A chain, ready to be solved in fractions.
pub struct Exact<'a> {
    chain: &'a Chain,
    lifter: Lifter<'a>,
}

impl<'a> Exact<'a> {
    /// Refuses if `solves` solves would take too long.
    pub fn new(chain: &'a Chain, solves: usize) -> Result<Self> {
        chain.require_detailed()?;
        Ok(Self { chain, lifter: Lifter::new(&chain.graph, &chain.board.die, solves)? })
    }

    pub fn means(&self, unit: Unit) -> Result<Fractions> {
        self.lifter.total(|_, link| link.cost(unit).into())
    }

    /// The chance of ending in this way, from each state.
    pub fn chances(&self, end: End) -> Result<Fractions> {
        let chain = self.chain;
        let mut chances = match chain.has_outs {
            true => self
                .lifter
                .total(|_, link| (link.ends() && chain.end(link.to()) == Some(end)).into())?,
            false => Fractions::zeros(chain.graph.len()),
        };
        let all_win = !chain.has_outs && end == End::Win;
        for state in
            (0..chain.graph.len()).filter(|&state| all_win || chain.end(state) == Some(end))
        {
            chances.numerators[state] = chances.denominator.clone();
        }
        Ok(chances)
    }

    /// `means` are those of [`Self::means`].
    pub fn variance(&self, from: usize, unit: Unit, means: &Fractions) -> Result<RBig> {
        let gain = |_, link: Link| {
            (&means.denominator * link.cost(unit) + &means.numerators[link.to()] * 2_u8)
                * link.cost(unit)
        };
        Ok(self.lifter.total(gain)?.get(from) / &means.denominator - means.get(from).sqr())
    }

    /// `wins` are the chances of [`End::Win`].
    pub fn mean_if_won(&self, from: usize, unit: Unit, wins: &Fractions) -> Result<Option<RBig>> {
        let won = self.lifter.total(|_, link| &wins.numerators[link.to()] * link.cost(unit))?;
        Ok(Some(&wins.numerators[from])
            .filter(|chance| !chance.is_zero())
            .map(|chance| won.get(from) / chance))
    }

    /// A column of N.
    pub fn visits_to(&self, state: usize) -> Result<Fractions> {
        self.lifter.total(|from, _| (from == state).into())
    }

    /// A column of NR.
    pub fn endings_on(&self, state: usize) -> Result<Fractions> {
        let mut chances = self.lifter.total(|_, link| (link.to() == state).into())?;
        chances.numerators[state] = chances.denominator.clone();
        Ok(chances)
    }

    /// For each square, the expected rolls made from it and the chance of resting on it.
    pub fn visits(&self, from: usize) -> Result<Vec<(RBig, RBig)>> {
        let chain = self.chain;
        let visits = |square| {
            let rolls = self
                .lifter
                .total(|state, _| (chain.state(state).square == square).into())?
                .get(from);
            let hit = match square == chain.state(from).square {
                true => RBig::ONE,
                false => chance_to_win(&chain.resting_on(square), self.lifter.die, from)?,
            };
            Ok((rolls, hit))
        };
        chain.board.squares().into_par_iter().map(visits).collect()
    }
}

fn chance_to_win(graph: &Graph, die: &Die, from: usize) -> Result<RBig> {
    Ok(Lifter::new(graph, die, 1)?.total(|_, link| link.wins().into())?.get(from))
}

/// Refuses to multiply through by the die `counts` times where that would take too long.
fn afford_steps(graph: &Graph, die: &Die, counts: u64) -> Result<()> {
    let bits = counts as f64 * bits_a_roll(die);
    let words = bits / 64.0 + 20.0;
    afford(
        (counts + graph.len() as u64 / 8) as f64 * words * (graph.links.len() as f64 + words),
        bits,
    )
}

/// The chance of ending at each of the first `counts` counts with a link that is `counted`.
fn endings(
    graph: &Graph,
    die: &Die,
    from: usize,
    unit: Unit,
    counts: u64,
    counted: fn(Link) -> bool,
) -> Result<Vec<RBig>> {
    afford_steps(graph, die, counts.min(1 << 60))?;
    // A turn with extra rolls is a small chain of its own.
    let within_turn =
        graph.stopped(|state, face| (graph.row(state)[face].cost(unit) > 0).then_some(false));
    let has_extra_rolls = graph.links.iter().any(|link| link.cost(unit) == 0);
    let solves = (counts * (1 + counts / 16)) as usize;
    let turn = has_extra_rolls.then(|| Lifter::new(&within_turn, die, solves)).transpose()?;

    let (mut last, mut before) = (Fractions::zeros(graph.len()), Fractions::zeros(graph.len()));
    let next_count = |count| {
        let mut gains = vec![UBig::ZERO; graph.len()];
        for state in graph.live_states() {
            for (&link, share) in graph.row(state).iter().zip(&die.shares) {
                match link.cost(unit) {
                    _ if count == 1 && counted(link) => gains[state] += share,
                    1 => gains[state] += share * &last.numerators[link.to()],
                    2 => gains[state] += share * &before.numerators[link.to()],
                    _ => {}
                }
            }
        }
        let Fractions { numerators, denominator: factor } = match &turn {
            Some(turn) => turn.solve(gains)?,
            None => Fractions { numerators: gains, denominator: die.total.clone() },
        };
        last.expand(&factor);
        let denominator = last.denominator.clone();
        before = std::mem::replace(&mut last, Fractions { numerators, denominator });
        Ok(last.get(from))
    };
    (1..=counts).map(next_count).collect()
}

impl Chain {
    pub fn exact_distribution(&self, from: usize, unit: Unit, counts: u64) -> Result<Vec<RBig>> {
        self.require_detailed()?;
        endings(&self.graph, &self.board.die, from, unit, counts, Link::ends)
    }

    /// The chance of each square, from the first.
    pub fn exact_position(&self, from: usize, rolls: u64) -> Result<Vec<RBig>> {
        let (graph, die) = (&self.graph, &self.board.die);
        self.require_detailed()?;
        afford_steps(graph, die, rolls.min(1 << 60))?;
        let mut shares = vec![UBig::ZERO; graph.len()];
        shares[from] = UBig::ONE;
        for _ in 0..rolls {
            let before = std::mem::replace(&mut shares, vec![UBig::ZERO; graph.len()]);
            for (state, mass) in before.iter().enumerate().filter(|(_, mass)| !mass.is_zero()) {
                for (link, share) in graph.row(state).iter().zip(&die.shares) {
                    shares[if graph.live[state] { link.to() } else { state }] += mass * share;
                }
            }
        }
        let numerators = shares.chunks(self.streaks).map(|square| square.iter().sum()).collect();
        let squares = Fractions { numerators, denominator: die.total.pow(rolls as usize) };
        Ok((0..self.board.size()).map(|offset| squares.get(offset)).collect())
    }

    /// The chance of the faces that lead from one state to another.
    pub fn exact_move(&self, from: usize, to: usize) -> RBig {
        let faces = self.graph.row(from).iter().enumerate().filter(|(_, link)| link.to() == to);
        faces.fold(RBig::ZERO, |sum, (face, _)| sum + self.board.die.exact_chance(face))
    }
}

impl Odds {
    /// [`Self::mean`] as a fraction.
    pub fn exact_mean(&self, square: Square, unit: Unit) -> Result<Fraction> {
        let from = self.chain.checked(square)?;
        Ok(Fraction(Exact::new(&self.chain, 1)?.means(unit)?.get(from)))
    }

    /// The same for every square, from the lowest, in little more time than one takes.
    pub fn exact_means(&self, unit: Unit) -> Result<Vec<Fraction>> {
        let means = Exact::new(&self.chain, 1)?.means(unit)?;
        Ok(self
            .board()
            .squares()
            .map(|square| Fraction(means.get(self.chain.on(square))))
            .collect())
    }

    /// [`Self::chance`] as a fraction.
    pub fn exact_chance(&self, from: Square, question: &Question) -> Result<Fraction> {
        let (chain, from) = (&*self.chain, self.chain.checked(from)?);
        chain.require_detailed()?;
        let (graph, die) = (chain.asking(question)?, &chain.board.die);
        Ok(Fraction(match question.within {
            _ if !graph.live[from] => u8::from(chain.already(from, question)).into(),
            None => chance_to_win(&graph, die, from)?,
            Some(rolls) => endings(&graph, die, from, Unit::Rolls, rolls, Link::wins)?
                .into_iter()
                .fold(RBig::ZERO, |sum, chance| sum + chance),
        }))
    }
}
