//! Solves the joint chain from every position at once, by sweeping it until it settles.

use super::{Joint, Outcome};
use crate::Result;
use crate::chain::effort::Effort;
use crate::chain::race::{Lineup, Race};

/// The certified error of a chance, and the relative error of a mean.
const TOLERANCE: f64 = 1e-9;
/// The sweeps after an extrapolation in which the quick parts of the error die away.
const SETTLING_SWEEPS: usize = 6;
/// The highest one in this many states are swept this many more times.
const CORNER: usize = 150;
const CORNER_SWEEPS: usize = 20;
/// The states that a sweep takes at a time.
const BLOCK: usize = 2048;

/// A figure for each of the three seats from the mover on, then a count.
type Lanes = nalgebra::Vector4<f64>;

impl Joint {
    /// One Gauss-Seidel sweep; gives each lane's largest change. With `winners`, the lanes are the
    /// chances to win and the turns taken; otherwise those to move last, and the seats passed.
    fn sweep(&self, order: &[[u16; 3]], winners: bool, values: &mut [Lanes]) -> Lanes {
        let mut change = Lanes::zeros();
        for block in order.rchunks(BLOCK) {
            // Reading them together lets the memory fetch them together.
            let read = |state: [usize; 3]| {
                values[self.index(state)][0].to_bits() ^ values[self.furthest(state)][0].to_bits()
            };
            std::hint::black_box(
                block.iter().fold(0, |bits, state| bits ^ read(state.map(usize::from))),
            );
            for state in block.iter().rev().map(|state| state.map(usize::from)) {
                let (mut same, mut passed, mut turn) = (Lanes::zeros(), Lanes::zeros(), 1.0);
                self.for_each_move(state, |chance, outcome| match outcome {
                    Outcome::Passes(next) => passed += values[next] * chance,
                    Outcome::Continues(next) => {
                        (same, turn) = (same + values[next] * chance, turn - chance)
                    }
                    Outcome::AllOut if winners => {}
                    Outcome::Won | Outcome::AllOut => same[0] += chance,
                });
                let [first, second, third, count] = passed.into();
                let count =
                    if winners && self.out == Some(state[0]) { count } else { count + turn };
                same += if self.players == 2 {
                    Lanes::new(second, first, 0.0, count)
                } else {
                    Lanes::new(third, first, second, count)
                };
                let old = std::mem::replace(&mut values[self.index(state)], same);
                change = change.zip_map(&(same - old), |most, step| {
                    if step.abs() > most { step.abs() } else { most }
                });
            }
        }
        change
    }

    fn iterate(&self, winners: bool, effort: &Effort) -> Result<Vec<Lanes>> {
        let mut allowance = self.allow(30.0 + self.mean_turns, effort)?;
        let (order, share) = (self.ascending(), 1.0 / self.players as f64);
        let mut values = vec![Lanes::new(share, share, share, 0.0); self.len()];
        let steps = self.rolls_a_turn * if self.out.is_some() { self.players as f64 } else { 1.0 };
        let (mut earlier, mut longest) = ([Vec::new(), Vec::new()], f64::INFINITY);
        loop {
            // After as many sweeps as there are players, an error that goes round the seats is back.
            for (stage, sweeps) in
                [SETTLING_SWEEPS, self.players, self.players].into_iter().enumerate()
            {
                for _ in 0..sweeps {
                    allowance.spend(self.cost())?;
                    // Near the goal markers stay put, which settles slowly, so that corner gets more.
                    for _ in 0..CORNER_SWEEPS {
                        self.sweep(
                            &order[order.len() - order.len() / CORNER..],
                            winners,
                            &mut values,
                        );
                    }
                    let change = self.sweep(&order, winners, &mut values) * steps;
                    // No residual exceeds the last change, and a game meets one residual a step.
                    if change.xyz().max() * longest <= TOLERANCE && change[3] <= TOLERANCE {
                        return Ok(values);
                    }
                }
                earlier.get_mut(stage).into_iter().for_each(|copy| copy.clone_from(&values));
            }
            extrapolate(&earlier[0], &earlier[1], &mut values);
            longest = values.iter().map(|lanes| lanes[3]).fold(0.0, f64::max);
        }
    }

    /// About where the highest face leads.
    fn furthest(&self, [mover, second, third]: [usize; 3]) -> usize {
        let token = self.moves[(mover + 1) * self.chances.len() - 1].token.min(self.waiting - 1);
        self.index([second, if self.players == 2 { token } else { third }, token])
    }

    /// Solves the race from every position at once.
    pub fn solve(self, effort: &Effort) -> Result<JointOdds> {
        let wins = self.iterate(true, effort)?;
        let lasts = self.out.map(|_| self.iterate(false, effort)).transpose()?;
        Ok(JointOdds { joint: self, wins, lasts })
    }
}

/// Aitken's step: goes straight to where the slowest part of the error is heading.
fn extrapolate(first: &[Lanes], second: &[Lanes], third: &mut [Lanes]) {
    let (mut along, mut length) = (Lanes::zeros(), Lanes::repeat(f64::MIN_POSITIVE));
    for ((first, second), third) in first.iter().zip(second).zip(&*third) {
        let (step, bend) = (third - second, (third - second) - (second - first));
        along -= step.component_mul(&bend);
        length += bend.component_mul(&bend);
    }
    let strides = along.component_div(&length).map(|strides| strides.clamp(0.0, 1e3));
    third
        .iter_mut()
        .zip(second)
        .for_each(|(third, second)| *third += (*third - second).component_mul(&strides));
}

/// A race with bumping, solved for every position.
#[derive(Debug)]
pub struct JointOdds {
    joint: Joint,
    wins: Vec<Lanes>,
    /// `None` where nobody goes out, so that the last move is the winning one.
    lasts: Option<Vec<Lanes>>,
}

impl JointOdds {
    pub fn players(&self) -> usize {
        self.joint.players
    }

    pub fn race(&self, lineup: &Lineup) -> Race {
        let (players, index) = (self.players(), self.joint.locate(lineup));
        let (wins, lasts) = (self.wins[index], self.lasts.as_ref().unwrap_or(&self.wins)[index]);
        let lane = |seat: usize| (seat + players - lineup.mover) % players;
        // The seats before the mover and after the last move fill the first and last rounds.
        let unplayed: f64 =
            (0..players).map(|seat| lasts[lane(seat)] * (players - 1 - seat) as f64).sum();
        Race {
            wins: (0..players).map(|seat| wins[lane(seat)].clamp(0.0, 1.0)).collect(),
            mean_rounds: (lineup.mover as f64 + lasts[3] + unplayed) / players as f64,
            mean_total_turns: wins[3],
            estimate: None,
        }
    }
}
