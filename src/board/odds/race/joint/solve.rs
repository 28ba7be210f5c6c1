//! Solves the joint chain from every position at once, by sweeping it until it settles.
//!
//! Each figure obeys x = b + Qx. A sweep from the goal down (Gauss-Seidel) has the new value of
//! every move up at hand, so only snakes and bumps leave an error for the next. That error soon
//! shrinks by one factor at each sweep, and Aitken's step goes straight to where it is heading.
//! Neither is trusted: no residual exceeds the last sweep's change, and a game meets one residual
//! a step, which bounds the error.

use super::{JointChain, JointState, Next};
use crate::Result;
use crate::board::odds::race::Race;
use crate::board::rules::Lineup;
use crate::markov::Effort;

/// The certified error of a chance, and the relative error of a mean.
const TOLERANCE: f64 = 1e-9;
/// The sweeps after an extrapolation in which the quick parts of the error die away.
const SETTLING_SWEEPS: usize = 6;
/// The highest one in this many states are swept this many more times.
const CORNER: usize = 30;
const CORNER_SWEEPS: usize = 6;

/// A chance for each of the three seats from the mover on, then a mean count.
type Expectations = nalgebra::Vector4<f64>;

#[derive(Clone, Copy, PartialEq)]
enum Sought {
    /// Who wins, and the turns that are taken.
    Winner,
    /// Who moves last, and the seats that are passed, those of players who are out too.
    LastMover,
}

/// The figures of every joint state. They lie in the order of the sweeps, so that the memory is
/// read in a few steady streams.
#[derive(Debug)]
struct Sweeps {
    values: Vec<Expectations>,
    /// By a joint state's index, its place among them.
    places: Vec<u32>,
}

impl Sweeps {
    #[inline(always)]
    fn at(&self, index: usize) -> Expectations {
        self.values[self.places[index] as usize]
    }
}

impl JointChain {
    /// Renews the highest states, which `order` lists. Gives the largest change to each figure.
    fn sweep(&self, order: &[JointState], sought: Sought, solved: &mut Sweeps) -> Expectations {
        let mut change = Expectations::zeros();
        for (place, &state) in (0..self.len()).rev().zip(order.iter().rev()) {
            let new = self.first_step(state, sought, solved);
            let old = std::mem::replace(&mut solved.values[place], new);
            let larger = |most, step: f64| if step.abs() > most { step.abs() } else { most };
            change = change.zip_map(&(new - old), larger);
        }
        change
    }

    /// A state's figures, from those of the states that it leads to.
    #[inline(always)]
    fn first_step(&self, state: JointState, sought: Sought, solved: &Sweeps) -> Expectations {
        let mut same_mover = Expectations::zeros();
        let mut next_mover = Expectations::zeros();
        let mut turn_ends = 1.0;
        self.for_each_move(state, |chance, next| match next {
            Next::Passes(index) => next_mover += solved.at(index) * chance,
            Next::RollsAgain(index) => {
                same_mover += solved.at(index) * chance;
                turn_ends -= chance;
            }
            Next::AllHalted if sought == Sought::Winner => {}
            Next::Won | Next::AllHalted => same_mover.x += chance,
        });
        let [first, second, third, later] = next_mover.into();
        let is_counted = sought == Sought::LastMover || !self.tokens.is_out(state[0]);
        let count = if is_counted { later + turn_ends } else { later };
        match self.players {
            2 => same_mover + Expectations::new(second, first, 0.0, count),
            _ => same_mover + Expectations::new(third, first, second, count),
        }
    }

    fn iterate(&self, sought: Sought, effort: &Effort) -> Result<Sweeps> {
        let mut allowance = self.allow(30.0 + self.mean_turns, effort)?;
        let order = self.ascending();
        // Near the goal markers stay put, which settles slowly, so that corner gets more sweeps.
        let corner = &order[order.len() - order.len() / CORNER..];
        let share = 1.0 / self.players as f64;
        let values = vec![Expectations::new(share, share, share, 0.0); self.len()];
        let mut solved = Sweeps { values, places: vec![0; self.len()] };
        for (place, &state) in (0..).zip(&order) {
            solved.places[self.index(state)] = place;
        }
        let idle_seats = if self.tokens.is_out(0) { self.players as f64 } else { 1.0 };
        let steps_a_count = self.rolls_a_turn * idle_seats;
        let mut earlier = [Vec::new(), Vec::new()];
        let mut longest = f64::INFINITY;
        loop {
            // After as many sweeps as there are players, an error that goes round the seats is back.
            for (stage, sweeps) in
                [SETTLING_SWEEPS, self.players, self.players].into_iter().enumerate()
            {
                for _ in 0..sweeps {
                    allowance.spend(self.cost())?;
                    for _ in 0..CORNER_SWEEPS {
                        self.sweep(corner, sought, &mut solved);
                    }
                    let change = self.sweep(&order, sought, &mut solved) * steps_a_count;
                    if change.xyz().max() * longest <= TOLERANCE && change.w <= TOLERANCE {
                        return Ok(solved);
                    }
                }
                if let Some(copy) = earlier.get_mut(stage) {
                    copy.clone_from(&solved.values);
                }
            }
            extrapolate(&earlier[0], &earlier[1], &mut solved.values);
            longest = solved.values.iter().map(|figures| figures.w).fold(0.0, f64::max);
        }
    }

    pub fn solve(self, effort: &Effort) -> Result<JointOdds> {
        let wins = self.iterate(Sought::Winner, effort)?;
        let has_outs = self.tokens.is_out(0);
        let lasts = has_outs.then(|| self.iterate(Sought::LastMover, effort)).transpose()?;
        Ok(JointOdds { joint: self, wins, lasts })
    }
}

/// Aitken's step, with its length fitted over all the states by least squares.
fn extrapolate(first: &[Expectations], second: &[Expectations], third: &mut [Expectations]) {
    let mut along = Expectations::zeros();
    let mut length = Expectations::repeat(f64::MIN_POSITIVE);
    for ((first, second), third) in first.iter().zip(second).zip(&*third) {
        let step = third - second;
        let bend = step - (second - first);
        along -= step.component_mul(&bend);
        length += bend.component_mul(&bend);
    }
    let strides = along.component_div(&length).map(|strides| strides.clamp(0.0, 1e3));
    for (third, second) in third.iter_mut().zip(second) {
        *third += (*third - second).component_mul(&strides);
    }
}

/// A race whose markers meet, solved for every position.
#[derive(Debug)]
pub struct JointOdds {
    joint: JointChain,
    wins: Sweeps,
    /// `None` where nobody goes out or is held, so that the last move is the winning one.
    lasts: Option<Sweeps>,
}

impl JointOdds {
    /// It lacks only the positions that no game comes to.
    pub fn has(&self, lineup: &Lineup) -> bool {
        lineup.markers.iter().all(|&marker| self.joint.tokens.has(marker))
    }

    pub fn race(&self, lineup: &Lineup) -> Race {
        let players = self.joint.players;
        let index = self.joint.locate(lineup);
        let wins = self.wins.at(index);
        let lasts = self.lasts.as_ref().map_or(wins, |lasts| lasts.at(index));
        let place = |seat: usize| (seat + players - lineup.mover) % players;
        // The seats before the mover and after the last move fill the first and last rounds.
        let unplayed = (0..players).map(|seat| lasts[place(seat)] * (players - 1 - seat) as f64);
        Race {
            wins: (0..players).map(|seat| wins[place(seat)].clamp(0.0, 1.0)).collect(),
            mean_rounds: (lineup.mover as f64 + lasts.w + unplayed.sum::<f64>()) / players as f64,
            mean_total_turns: wins.w,
            estimate: None,
        }
    }
}
