//! Solves the joint chain from every position at once.
//!
//! Each figure obeys x = b + Qx. A sweep takes the first seat's marker from the goal down, and for
//! each of its stances goes backwards through a round. So only a move that takes that one marker no
//! further up, or an extra roll that leads down, comes to a value that is not yet renewed. Those
//! values are the *returns*, and GMRES solves for them alone, with a sweep as its operator.
//!
//! Its answer is not trusted. No residual exceeds the change that one more sweep makes, and a game
//! meets one residual a step, which bounds the error.

use nalgebra::{DVector, Vector2};

use super::listing::Listing;
use super::stances::Stance;
use super::{JointChain, JointState, Next, Strides};
use crate::Result;
use crate::board::odds::race::Race;
use crate::board::rules::Lineup;
use crate::markov::{Allowance, Effort, gmres, too_long};

/// The certified error of a chance, and the relative error of a mean.
const TOLERANCE: f64 = 1e-9;
/// A mean above this is rounding's, in a race that never ends.
const LONGEST: f64 = 1e9;
/// A marker that mostly stays put, such as one that is held, has its round swept this many times for each rival.
const REPEATS: usize = 4;

/// Two figures that are solved side by side, since the processor adds two as fast as one.
pub type Figures = Vector2<f64>;

#[derive(Clone, Copy, PartialEq)]
enum Sought {
    /// The first seat's chance to win, and the rounds that are still to begin.
    Race,
    /// The seats that are passed because their players are out, and all the steps.
    Idling,
}

/// For one of the chain's sweeps: what a move adds to the figures, by where it leads.
#[derive(Clone, Copy, Default)]
struct Gains {
    wins: Figures,
    passes: Figures,
    always: Figures,
}

struct Sweeper<'a> {
    joint: &'a JointChain,
    /// The stances, from the highest.
    descending: Vec<Stance>,
    /// Where a sweep reads a value before it has written it.
    returns: Vec<u32>,
    listing: Option<Listing>,
    /// The second figure is counted in units of this, so that both are about 1.
    scale: f64,
    allowance: Allowance,
}

impl JointChain {
    /// Where the figures lie while `seat` is to move. They go by the first seat's stance, so that a
    /// sweep reads the memory in a few steady streams.
    fn strides(&self, seat: usize) -> Strides {
        let mut by_seat = [0; 3];
        let mut size = 1;
        for other in (0..self.players).rev() {
            by_seat[other] = size;
            size *= if other == seat { self.tokens.len() } else { self.tokens.waiting };
        }
        by_seat[..self.players].rotate_left(seat);
        Strides { first: seat * self.len(), each: by_seat }
    }

    /// For each seat: those for its own turn, and for when it has passed the turn.
    fn strides_of_each_seat(&self) -> Vec<[Strides; 2]> {
        let pair =
            |seat| [self.strides(seat), self.passed(self.strides((seat + 1) % self.players))];
        (0..self.players).map(pair).collect()
    }

    /// Shows `visit` every state in which the first seat has this stance, with the seat that is to
    /// move. Each comes after those that its turn passes to, but for the first seat's own.
    #[inline(always)]
    fn for_each_state(
        &self,
        first: Stance,
        descending: &[Stance],
        mut visit: impl FnMut(usize, JointState),
    ) {
        let waiting = self.tokens.waiting as Stance;
        let thirds = if self.players == 2 { 1 } else { waiting };
        for second in 0..waiting {
            for third in 0..thirds {
                visit(0, [first, second, third]);
            }
        }
        for seat in (1..self.players).rev().filter(|_| first < waiting) {
            for &mover in descending {
                for other in 0..thirds {
                    let is_last = seat + 1 == self.players;
                    visit(
                        seat,
                        if is_last { [mover, first, other] } else { [mover, other, first] },
                    );
                }
            }
        }
    }

    fn repeats(&self) -> usize {
        REPEATS * (self.players - 1)
    }

    pub fn solve(self, effort: &Effort) -> Result<JointOdds> {
        let mut sweeper = Sweeper::new(&self, self.allow(30.0 + self.mean_turns, effort)?);
        let race = sweeper.solve(Sought::Race)?;
        // Only counting the steps shows a turn that never ends, as where every move is turned back.
        let idles = self.tokens.is_out(0) || self.tokens.can_be_turned_back_again();
        let idling = idles.then(|| sweeper.solve(Sought::Idling)).transpose()?;
        Ok(JointOdds { joint: self, race, idling })
    }
}

impl<'a> Sweeper<'a> {
    fn new(joint: &'a JointChain, allowance: Allowance) -> Self {
        let descending = joint.tokens.descending();
        let strides = joint.strides_of_each_seat();
        let mut is_written = vec![false; joint.players * joint.len()];
        let mut is_return = is_written.clone();
        let mut listing = Listing::for_about(is_written.len() * joint.tokens.width());
        let repeats = if listing.is_some() { joint.repeats() } else { 1 };
        for first in joint.tokens.repeating(&descending, repeats) {
            joint.for_each_state(first, &descending, |seat, state| {
                joint.for_each_move(state, &strides[seat], |chance, next| {
                    if let Next::Passes(index) | Next::RollsAgain(index) = next {
                        is_return[index] |= !is_written[index];
                        if let Some(listing) = &mut listing {
                            listing.add_move(chance, index);
                        }
                    }
                });
                let index = strides[seat][0].index(state);
                is_written[index] = true;
                if let Some(listing) = &mut listing {
                    listing.add_state(index);
                }
            });
        }
        let returns =
            (0..).zip(is_return).filter(|&(_, is_return)| is_return).map(|(index, _)| index);
        Self {
            joint,
            descending,
            returns: returns.collect(),
            listing,
            scale: 1.0 + joint.mean_turns,
            allowance,
        }
    }

    /// By the seat that moves, and whether its player is out.
    fn gains(&self, sought: Option<Sought>, seat: usize, is_out: bool) -> Gains {
        let count = Figures::y() / self.scale;
        let mut gains = Gains::default();
        match sought {
            Some(Sought::Race) if seat == 0 => gains.wins = Figures::x(),
            Some(Sought::Race) if seat + 1 == self.joint.players => gains.passes = count,
            Some(Sought::Idling) => {
                gains.passes = Figures::x() * f64::from(is_out) / self.scale;
                gains.always = count;
            }
            _ => {}
        }
        gains
    }

    /// Renews every value. With nothing `sought`, no move gains anything.
    fn sweep(&self, sought: Option<Sought>, repeats: usize, values: &mut [Figures]) {
        let joint = self.joint;
        let strides = joint.strides_of_each_seat();
        let gains =
            [0, 1, 2].map(|seat| [false, true].map(|is_out| self.gains(sought, seat, is_out)));
        for first in joint.tokens.repeating(&self.descending, repeats) {
            joint.for_each_state(
                first,
                &self.descending,
                #[inline(always)]
                |seat, state| {
                    let gains = &gains[seat][usize::from(joint.tokens.is_out(state[0]))];
                    let mut sum = gains.always + gains.passes;
                    joint.for_each_move(state, &strides[seat], |chance, next| match next {
                        Next::Passes(index) => sum += values[index] * chance,
                        Next::RollsAgain(index) => sum += (values[index] - gains.passes) * chance,
                        Next::Won => sum += (gains.wins - gains.passes) * chance,
                        Next::AllHalted => sum -= gains.passes * chance,
                    });
                    values[strides[seat][0].index(state)] = sum;
                },
            );
        }
    }

    /// What the returns come to, after a sweep that took them to be `guess`. With nothing `sought`, it
    /// must have the chain's own `repeats`, as the listing does.
    fn renewed(
        &mut self,
        guess: &DVector<f64>,
        sought: Option<Sought>,
        repeats: usize,
        values: &mut [Figures],
    ) -> Result<DVector<f64>> {
        self.allowance.spend(self.joint.cost())?;
        for (&index, pair) in self.returns.iter().zip(guess.as_slice().chunks_exact(2)) {
            values[index as usize] = Figures::new(pair[0], pair[1]);
        }
        match (&self.listing, sought) {
            (Some(listing), None) => listing.sweep(values),
            _ => self.sweep(sought, repeats, values),
        }
        let pairs: Vec<[f64; 2]> =
            self.returns.iter().map(|&index| values[index as usize].into()).collect();
        Ok(pairs.into_flattened().into())
    }

    fn solve(&mut self, sought: Sought) -> Result<Vec<Figures>> {
        let mut values = vec![Figures::zeros(); self.joint.players * self.joint.len()];
        let mut guess = DVector::zeros(2 * self.returns.len());
        let steps_a_round = self.joint.players as f64 * self.joint.rolls_a_turn;
        let mut aim = TOLERANCE / (steps_a_round * self.scale) / 2.0;
        let repeats = self.joint.repeats();
        let mut change_to_beat = f64::INFINITY;
        loop {
            let residual = self.renewed(&guess, Some(sought), repeats, &mut values)? - &guess;
            guess += gmres(&residual, aim, |returns| {
                self.renewed(returns, None, repeats, &mut values).ok()
            });
            let change = (self.renewed(&guess, Some(sought), 1, &mut values)? - &guess).amax();
            let longest =
                1.0 + self.scale * values.iter().map(|figures| figures.y.abs()).fold(0.0, f64::max);
            let steps = if sought == Sought::Race { steps_a_round * longest } else { longest };
            if !(guess.iter().all(|value| value.is_finite())
                && longest < LONGEST
                && change < change_to_beat)
            {
                return Err(too_long());
            }
            if change * steps <= TOLERANCE {
                let unit =
                    Figures::new(if sought == Sought::Race { 1.0 } else { self.scale }, self.scale);
                return Ok(values
                    .into_iter()
                    .map(|figures| figures.component_mul(&unit))
                    .collect());
            }
            change_to_beat = 0.95 * change;
            aim = aim.min(TOLERANCE / steps) / 4.0;
        }
    }
}

/// A race whose markers meet, solved for every position.
#[derive(Debug)]
pub struct JointOdds {
    joint: JointChain,
    race: Vec<Figures>,
    /// `None` where nobody goes out.
    idling: Option<Vec<Figures>>,
}

impl JointOdds {
    /// It lacks only the positions that no game comes to.
    pub fn has(&self, lineup: &Lineup) -> bool {
        lineup.markers.iter().all(|&marker| self.joint.tokens.has(marker))
    }

    /// Any seat can be taken for the first, since only the order of play counts.
    pub fn race(&self, lineup: &Lineup) -> Race {
        let players = self.joint.players;
        let state = self.joint.state_of(lineup);
        let index = |first: usize| {
            self.joint.strides((lineup.mover + players - first) % players).index(state)
        };
        // Each passing of the turn begins a round for just one choice of the first seat.
        let passes: f64 = (0..players).map(|first| self.race[index(first)].y).sum();
        let idle = self.idling.as_ref().map_or(0.0, |idling| idling[index(0)].x);
        Race {
            wins: (0..players).map(|seat| self.race[index(seat)].x.clamp(0.0, 1.0)).collect(),
            mean_rounds: 1.0 + self.race[index(0)].y,
            mean_total_turns: 1.0 + passes - idle,
            estimate: None,
        }
    }
}
